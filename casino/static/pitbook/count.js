// A running total beside a count of chips. The server does its own sum.

const dollars = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD", trailingZeroDisplay: "stripIfInteger" });
const show = (cents) => (Number.isNaN(cents) ? "?" : dollars.format(cents / 100));

function centsIn({ value, dataset }) {
  const number = Number(value.replace(/\$|,(?=\d{3})/g, ""));
  return Math.round(number * (value.includes("$") ? 100 : (dataset.cents ?? 100)));
}

function addUp() {
  let total = 0;
  for (const input of document.querySelectorAll(".count input")) {
    input.nextElementSibling.textContent = input.value ? show(centsIn(input)) : "";
    total += centsIn(input);
  }
  document.querySelector(".count-total").hidden = false;
  document.querySelector(".count-total output").value = show(total);
}

document.addEventListener("input", addUp);
addUp();
