// Tapping a chip adds its value to a typed amount.

export class ChipTray {
  constructor(element, { tapped = () => {}, complain }) {
    Object.assign(this, { element, tapped, complain });
    element.addEventListener("click", ({ target }) => this.tap(target.closest("button")));
  }

  // With no input, the tray is put away.
  serve(input) {
    this.input = input;
    this.before = [];
    this.element.hidden = !input;
  }

  tap(button) {
    if (!button) return;
    // Only a plain amount is added to. Any other spelling is left for the server to read.
    const [plain, dollars, part = ""] = this.input.value.trim().match(/^\$?(\d*)(?:[.,](\d{0,2}))?$/) ?? [];
    const cents = Number(dollars) * 100 + Number(part.padEnd(2, "0"));
    const unread = plain === undefined && button.dataset.cents;
    this.complain(unread ? "To use the tray, press Undo or retype the amount in plain digits." : "");
    if (unread) return;
    this.tapped();
    if (button.dataset.cents) this.before.push(cents);
    const total = button.dataset.cents ? cents + Number(button.dataset.cents) : this.before.pop();
    this.input.value = total ? (total / 100).toFixed(total % 100 ? 2 : 0) : "";
  }
}

// On a phone, focusing an amount would bury the table under the keyboard.
export const byThumb = () => matchMedia("(pointer: coarse)").matches;
