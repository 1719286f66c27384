// The rule editor's panel of consequences, fetched again whenever an option changes.

const panel = document.querySelector("#consequences");
const form = panel.closest("form");
let request, typing;

async function preview() {
  request?.abort();
  const { signal } = (request = new AbortController());
  const options = new URLSearchParams(new FormData(form));
  options.delete("csrfmiddlewaretoken");
  options.set("house_rules", panel.dataset.houseRules);
  try {
    const response = await fetch(`${panel.dataset.url}?${options}`, { signal, redirect: "error" });
    if (!response.ok) throw new Error(response.statusText);
    panel.innerHTML = await response.text();
  } catch {
    if (signal.aborted) return;
    panel.textContent = "The effect of these rules couldn’t be fetched."; // better than old figures
  }
  panel.ariaBusy = "false";
}

form.addEventListener("input", ({ target }) => {
  if (["name", "reason"].includes(target.name)) return;
  panel.ariaBusy = "true";
  clearTimeout(typing);
  typing = setTimeout(preview, 200);
});
preview();
