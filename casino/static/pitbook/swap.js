// Links and forms marked data-swap replace <main> in place, with no reload.
// An element with data-poll is waiting on the server, and asks until it stops saying 202.
// An element with data-refresh has the page fetched again after that many seconds.
// An element with data-key is clicked by that key, or by any of several: "t|0".

const main = document.querySelector("main");
const announcer = document.querySelector("#announcer");
let visit = 0;
let busy = Promise.resolve();
let posting = false;
const typedAhead = [];

async function swap(url, options) {
  const response = await fetch(url, options);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const next = page.querySelector("main");
  if (response.status >= 500) throw new Error("The server is in trouble, so this page stays.");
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

async function refresh(seconds, during) {
  while (during === visit) {
    await new Promise((resume) => setTimeout(resume, seconds * 1000));
    if (during === visit && !posting && !document.hidden) await swap(location.href, { signal: AbortSignal.timeout(10_000) }).catch(offline);
  }
}

function arrive() {
  visit += 1;
  const changing = main.querySelector("[data-refresh]");
  if (changing) refresh(changing.dataset.refresh, visit);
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
  const body = new URLSearchParams(new FormData(form, event.submitter));
  await swap(form.action, { method: "POST", body }).catch(offline);
  posting = false;
  // After a refusal, keys that were meant for the next step would land on the wrong one.
  if (main.querySelector(".errorlist:not(:empty), .notice.warning, #offline")) typedAhead.length = 0;
  while (typedAhead.length && !posting) retype(typedAhead.shift());
});

function elementFor(key) {
  // Digits belong to the amount being typed, and every key to any other field.
  const field = document.activeElement.closest("input:not([type=radio]), select");
  if (field && !(field.inputMode === "decimal" && /^[a-z]$/i.test(key))) return null;
  const answers = (each) => each.dataset.key.toLowerCase().split("|").includes(key.toLowerCase());
  return [...main.querySelectorAll("[data-key]")].find(answers);
}

function retype(key) {
  const target = elementFor(key);
  if (target) target.click();
  else if (document.activeElement.inputMode === "decimal") document.activeElement.value += key;
}

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const quick = event.key.length === 1;
  const target = elementFor(event.key);
  // Space presses the button that has the focus, and a key held down must not play a second hand.
  if (event.key === " " && !posting && event.target.matches("button, summary")) return;
  if (quick && target && event.repeat) return event.preventDefault();
  if (posting && quick && main.matches(".console")) typedAhead.push(event.key);
  else if (target) target.click();
  else if (!(main.matches(".console") && event.target.inputMode === "decimal" && /^[a-z]$/i.test(event.key))) return;
  event.preventDefault();
});

arrive();
