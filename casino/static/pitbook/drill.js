// The answer form: one ask at a time, a chip tray, keys for each call, and the clock.
// The server reads and judges everything; without this script the form still works.

import { ChipTray, byThumb } from "./tray.js";

const KEY_FOR = { Push: "u", Pushes: "u" };
let clock;

class AnswerForm {
  constructor(form) {
    this.form = form;
    this.asks = [...form.querySelectorAll(".ask")];
    this.tray = new ChipTray(form.querySelector(".tray"), {
      tapped: () => this.chosen()?.value === "push" && (this.chosen().checked = false),
      complain: (words) => (this.ask.querySelector(".errorlist").textContent = words),
    });
    this.steps = this.asks.map((ask, at) => this.stepButton(ask, at));
    form.querySelector(".steps").append(...this.steps);
    form.querySelector(".steps").hidden = this.asks.length < 2;
    form.addEventListener("submit", (event) => this.advance(event));
    form.addEventListener("keydown", (event) => this.press(event));
    form.addEventListener("change", () => this.chosen()?.value === "push" && (this.input.value = ""));
    this.show(Math.max(0, this.asks.findIndex((ask) => ask.querySelector(".errorlist").textContent)));
  }

  get ask() { return this.asks[this.at]; }
  get input() { return this.ask.querySelector("input[type=text]"); }
  get calls() { return [...this.ask.querySelectorAll("input[type=radio]")]; }
  chosen(ask = this.ask) { return ask.querySelector(":checked"); }

  stepButton(ask, at) {
    const bySeat = this.asks.every((each) => each.dataset.seat);
    const label = ask.querySelector("legend").textContent;
    const button = Object.assign(document.createElement("button"), {
      type: "button",
      textContent: bySeat ? ask.dataset.seat : `Part ${at + 1}`,
      ariaLabel: bySeat ? label : `Part ${at + 1}: ${label}`,
    });
    button.addEventListener("click", () => this.show(at));
    return button;
  }

  show(at) {
    this.at = at;
    this.asks.forEach((ask, each) => {
      ask.hidden = each !== at;
      this.steps[each].ariaCurrent = each === at ? "step" : null;
      this.steps[each].classList.toggle("done", !this.lack(ask));
    });
    const { kind, seat } = this.ask.dataset;
    for (const place of document.querySelectorAll(".seat")) {
      place.classList.toggle("active", place.dataset.seat === seat);
    }
    document.querySelector(".felt").scrollTop = 0;
    this.tray.serve((kind === "payout" || kind === "amount") && this.input);
    this.form.querySelector(".send").textContent = at === this.asks.length - 1 ? "Answer" : "Next";

    const keys = this.form.querySelector(".keys");
    keys.hidden = false;
    keys.textContent = `Keys: ${this.calls.map((call) => `${keyFor(call).toUpperCase()} ${labelOf(call).toLowerCase()}, `).join("")}Enter to go on.`;
    if (!(byThumb() && this.tray.input)) (this.input ?? this.chosen() ?? this.calls[0]).focus({ preventScroll: true });
  }

  lack(ask) {
    const typed = ask.querySelector("input[type=text]");
    const chosen = this.chosen(ask);
    if (typed && !typed.value.trim() && chosen?.value !== "push") {
      return ask.dataset.kind === "count" ? "Type a number." : "Type an amount, or tap the chips.";
    }
    const calls = [...ask.querySelectorAll("input[type=radio]")].map((call) => labelOf(call).toLowerCase());
    return calls.length && !chosen ? `Choose ${calls.slice(0, -1).join(", ")} or ${calls.at(-1)}.` : "";
  }

  advance(event) {
    const lack = this.lack(this.ask);
    this.ask.querySelector(".errorlist").textContent = lack;
    const last = this.at === this.asks.length - 1;
    const next = last ? this.asks.findIndex((ask) => this.lack(ask)) : this.at + 1;
    if (lack || next >= 0) event.preventDefault();
    if (!lack && next >= 0) this.show(next);
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const call = this.calls.find((each) => keyFor(each) === event.key.toLowerCase());
    if (!call) return;
    event.preventDefault();
    call.click();
  }
}

const labelOf = (call) => call.nextElementSibling.textContent;
const keyFor = (call) => KEY_FOR[labelOf(call)] ?? labelOf(call)[0].toLowerCase();

function runClock(face) {
  const ends = Date.now() + Number(face.dataset.seconds) * 1000;
  const tick = () => {
    const left = Math.max(0, Math.ceil((ends - Date.now()) / 1000));
    face.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (left) return;
    clearInterval(clock);
    location.reload(); // the server keeps the time, and will move on to the result
  };
  clock = setInterval(tick, 250);
  tick();
}

function arrive() {
  clearInterval(clock);
  const [form, face] = ["#answer", ".clock"].map((which) => document.querySelector(which));
  if (form) new AnswerForm(form);
  if (face) runClock(face);
}

document.addEventListener("arrived", arrive);
arrive();
