// Two small things that the content-security policy keeps out of the markup.

document.addEventListener("change", ({ target }) => {
  if (!target.matches("select[data-follow]")) return;
  // Through a swapped link, so that the keyboard stays on the list.
  const link = Object.assign(document.createElement("a"), { href: `?${target.name}=${encodeURIComponent(target.value)}` });
  link.dataset.swap = "";
  document.body.append(link);
  link.click();
  link.remove();
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-print]")) print();
});
