// Links and forms marked data-swap replace <main> in place, with no reload.
// An element with data-poll is waiting on the server, and asks until it stops saying 202.
// An element with data-key is clicked by that key.

const main = document.querySelector("main");
const announcer = document.querySelector("#announcer");
let visit = 0;
let busy = Promise.resolve();
let posting = false;

async function swap(url, options) {
  const response = await fetch(url, options);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const next = page.querySelector("main");
  if (!next || page.querySelector("input[type=password]")) return location.reload();

  const focused = document.activeElement?.id;
  main.replaceChildren(...next.childNodes);
  main.className = next.className;
  document.title = page.title;
  history.replaceState(null, "", response.url);
  announcer.textContent = main.querySelector("[data-announce]")?.textContent ?? "";
  const wanted = main.querySelector("[autofocus]") ?? (focused && document.getElementById(focused));
  if (wanted) wanted.focus({ preventScroll: true });
  if (options?.method === "POST") scrollTo(0, 0);
  arrive();
}

async function poll(url, during) {
  // The server has waited once already. Asking often would only slow a worker that is behind.
  for (let pause = 50; during === visit; pause = Math.min(pause * 2, 2000)) {
    const response = await fetch(url).catch(() => null);
    if (response?.status === 200 && !posting && during === visit) {
      return swap(location.href).catch(offline);
    }
    await new Promise((resume) => setTimeout(resume, pause));
  }
}

function arrive() {
  visit += 1;
  const waiting = main.querySelector("[data-poll]");
  if (waiting) poll(waiting.dataset.poll, visit);
  document.dispatchEvent(new Event("arrived"));
}

function offline() {
  main.querySelector("#offline")?.remove();
  const notice = Object.assign(document.createElement("p"), {
    id: "offline",
    className: "notice error",
    role: "alert",
    textContent: "The server can’t be reached. Check your connection, and try again.",
  });
  main.prepend(notice);
  notice.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-swap]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // In order, and from the link as it is by then, so that quick presses each move one step.
  busy = busy.then(() => swap((document.getElementById(link.id) ?? link).href)).catch(offline);
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (event.defaultPrevented || !("swap" in form.dataset)) return;
  event.preventDefault();
  if (posting) return;
  posting = true;
  await swap(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) }).catch(offline);
  posting = false;
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input, select")) return;
  const target = [...main.querySelectorAll("[data-key]")].find((each) => each.dataset.key === event.key);
  if (!target) return;
  event.preventDefault();
  target.click();
});

arrive();
