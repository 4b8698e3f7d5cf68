// Swaps in each new drawing of an embed, and keeps the viewer's place in it. stream.js holds the connection.

document.addEventListener("stream:table", ({ detail: html }) => {
  const main = document.querySelector("main");
  const scrolled = [...main.querySelectorAll("[data-keeps-scroll]")].map(({ id, scrollLeft }) => [id, scrollLeft]);
  const focused = document.activeElement;
  main.innerHTML = html;
  for (const [id, left] of scrolled) document.getElementById(id)?.scrollTo({ left });
  const same = [...main.querySelectorAll("a, [tabindex]")].find(
    (each) => each.id === focused.id && each.href === focused.href,
  );
  if (document.hasFocus()) same?.focus({ preventScroll: true });
});
