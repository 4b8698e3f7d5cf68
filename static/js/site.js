// Small behaviours that any page can ask for with a data attribute.

// <form data-confirm="Really?"> asks first.
document.addEventListener(
  "submit",
  (event) => {
    const question = event.target.dataset.confirm;
    if (question && !window.confirm(question)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

// The server takes the same form from the same page for a double press. Coming back to a page is a fresh start.
const newPageId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
let pageId = newPageId();
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  pageId = newPageId();
  // <body data-reload-on-return> shows what other pages change, so the browser's copy of it will not do.
  if ("reloadOnReturn" in document.body.dataset) location.reload();
});
document.addEventListener("formdata", ({ target, formData }) => {
  if (target.getAttribute("method") === "post") formData.set("page_id", pageId);
});

// <button data-copy="text"> copies the text. Plain HTTP on a local network has no clipboard.
document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
    button.textContent = "Copied";
  } catch {
    window.prompt("Copy this:", button.dataset.copy);
  }
});

// A list that refreshes itself with data-pause-while-focused holds still for someone tabbing through it.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.matches("[data-pause-while-focused]:focus-within")) event.preventDefault();
});
