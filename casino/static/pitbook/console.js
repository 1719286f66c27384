// The console's take and pay: a chip tray beside the typed amount.

import { ChipTray, byThumb } from "./tray.js";

function arrive() {
  for (const offered of document.querySelectorAll(".offer input")) offered.onfocus = () => offered.select();
  const form = document.querySelector("#payout");
  if (!form) return;
  const input = form.elements.cents;
  const complain = (words) => {
    input.setCustomValidity(words);
    input.reportValidity();
    input.setCustomValidity("");
  };
  new ChipTray(form.querySelector(".tray"), { complain }).serve(input);
  if (!byThumb()) input.focus({ preventScroll: true });
}

document.addEventListener("arrived", arrive);
arrive();
