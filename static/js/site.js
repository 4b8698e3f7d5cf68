// Adds the small behaviours that any page can ask for with a data attribute.

// <form data-confirm="Really?"> asks that question before it is sent.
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

// Every posted form carries its page's id: the server treats the same form with the same id as a double press.
// A page that the Back button restores gets a new id.
const newPageId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
let pageId = newPageId();
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  pageId = newPageId();
  // <body data-reload-on-return> shows things that other pages change, so it is loaded afresh.
  if ("reloadOnReturn" in document.body.dataset) location.reload();
});
document.addEventListener("formdata", ({ target, formData }) => {
  if (target.getAttribute("method") !== "post") return;
  formData.set("page_id", pageId);
  // A form that was pushed to the page has no CSRF token of its own.
  if (!formData.has("csrfmiddlewaretoken"))
    formData.set("csrfmiddlewaretoken", JSON.parse(document.body.getAttribute("hx-headers"))["X-CSRFToken"]);
});

// <button data-copy="text"> copies the text. Over plain HTTP there is no clipboard, so it shows the text instead.
const copyWords = document.currentScript.dataset;
document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
    if (button.textContent === copyWords.copied) return;
    const label = [...button.childNodes];
    button.textContent = copyWords.copied;
    setTimeout(() => button.replaceChildren(...label), 3000);
  } catch {
    window.prompt(copyWords.copyThis, button.dataset.copy);
  }
});

// A list that refreshes itself with data-pause-while-focused holds still for someone tabbing through it.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.matches("[data-pause-while-focused]:focus-within")) event.preventDefault();
});

// <input data-most-bytes data-too-large> says at once that a file or a text is too large, and not after it is sent.
document.addEventListener("input", ({ target }) => {
  const most = Number(target.dataset.mostBytes);
  if (!most) return;
  const parts = target.files ? [...target.files] : [new Blob([target.value])];
  target.setCustomValidity(parts.some(({ size }) => size > most) ? target.dataset.tooLarge : "");
  target.reportValidity();
});
