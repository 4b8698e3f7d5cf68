// Keeps the page of a bout up to date, whatever the game, and sends the player's choices.
//
// An update from stream.js is a list of regions, which are elements with an id and hx-swap-oob="true". On a region,
//   data-key   leaves it untouched while the key stays the same, so a half-made choice survives;
//   data-show  scrolls it into view when it changes ("start" or "nearest").
// Inside one,
//   form[data-prompt]  is the player's choice, remembered across a reload. It gets a "change" event when it
//                      appears, is inert while it is being sent, and shows a refusal in [data-refusal];
//   [data-announce]    is read out by screen readers when its region changes;
//   [data-hotkey]      is clicked by that key, or its first input is;
//   [data-seconds]     counts down.

const URGENT_SECONDS = 10;
const DOUBLE_PRESS_MS = 500;
const NOTICE_MS = 6000;
const choiceForm = () => document.querySelector("form[data-prompt]");
const inputsOf = (form) => [...form.querySelectorAll("input[type=radio], input[type=checkbox]")];
const draftKey = `draft-${document.getElementById("bout")?.dataset.bout}`;
const plainTitle = document.title;
const preparedForms = new WeakSet();
let changedRegionIds = [];
let sentAt = -Infinity;
let lastPress = null;
let pressThatSent = null;

function restoreDraft(form) {
  const draft = JSON.parse(sessionStorage.getItem(draftKey));
  if (draft?.prompt === form.dataset.prompt) {
    inputsOf(form).forEach((input, index) => {
      input.checked = draft.checked[index];
    });
  }
  form.dispatchEvent(new Event("change", { bubbles: true }));
}

// Against a bot the next form can arrive between two presses that were both meant for the last one.
function guardAgainstDoublePress(form) {
  const wait = sentAt + DOUBLE_PRESS_MS - performance.now();
  if (wait <= 0) return;
  form.classList.add("too-soon");
  setTimeout(() => form.classList.remove("too-soon"), wait);
}

function formatTimeLeft(seconds) {
  if (seconds >= 3600) return say("hoursLeft", { hours: Math.round(seconds / 3600) });
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function updateClocks() {
  for (const clock of document.querySelectorAll("[data-seconds]")) {
    clock.dataset.ends ??= Date.now() + clock.dataset.seconds * 1000;
    const left = Math.max(0, Math.ceil((clock.dataset.ends - Date.now()) / 1000));
    clock.textContent = formatTimeLeft(left);
    clock.classList.toggle("urgent", left <= URGENT_SECONDS);
  }
}

function readOut(regions) {
  const spoken = regions.flatMap((region) => [...region.querySelectorAll("[data-announce]")]);
  if (spoken.length)
    document.getElementById("announcer").textContent = spoken.map((line) => line.textContent).join(" ");
}

function afterTableUpdate() {
  updateClocks();
  const form = choiceForm();
  document.title = form ? `${say("yourMove")} · ${plainTitle}` : plainTitle;
  if (form && !preparedForms.has(form)) {
    preparedForms.add(form);
    restoreDraft(form);
    guardAgainstDoublePress(form);
    // The last form took the focus with it, which would send Tab back to the top of the page.
    if (changedRegionIds.length && document.activeElement === document.body) {
      form.tabIndex = -1;
      form.focus({ preventScroll: true });
    }
  }
  const regions = changedRegionIds.map((id) => document.getElementById(id)).filter((region) => !region.hidden);
  readOut(regions);
  const shown = regions.find((region) => region.dataset.show);
  shown?.scrollIntoView({ block: shown.dataset.show });
  changedRegionIds = [];
}

function unlockChoiceForm(refusal) {
  const form = choiceForm();
  if (!form?.inert) return;
  form.inert = false;
  form.querySelector("[data-refusal]").textContent = refusal;
}

document.addEventListener("stream:table", ({ detail: html }) => {
  htmx.swap("#bout", html, { swapStyle: "none", swapDelay: 0, settleDelay: 0 });
});

// A player whose login has ended would otherwise come back as a spectator of their own bout.
document.addEventListener("stream:reload", (event) => {
  const login = document.getElementById("bout")?.dataset.login;
  if (!login || event.detail !== "logged-out") return;
  event.preventDefault();
  location.assign(`${login}?next=${location.pathname}`);
});

document.addEventListener("htmx:oobBeforeSwap", (event) => {
  const { target, fragment } = event.detail;
  const { key } = fragment.firstElementChild.dataset;
  if (key === undefined) return;
  if (key === target.dataset.key) event.detail.shouldSwap = false;
  else changedRegionIds.push(target.id);
});
// Reading a width forces a layout. A swapped-in health or Gas bar keeps its old width until htmx settles it, and slides
// to the new one only if the old one has been laid out.
document.addEventListener("htmx:afterSwap", () => document.body.offsetWidth);
document.addEventListener("htmx:afterSettle", afterTableUpdate);
document.addEventListener("htmx:afterSettle", ({ target }) => target.id === "replay" && readOut([target]));

document.addEventListener("change", () => {
  const form = choiceForm();
  if (!form) return;
  const checked = inputsOf(form).map((input) => input.checked);
  sessionStorage.setItem(draftKey, JSON.stringify({ prompt: form.dataset.prompt, checked }));
});

for (const press of ["keydown", "pointerdown"]) {
  document.addEventListener(
    press,
    (event) => {
      lastPress = event.key ?? "pointer";
    },
    true,
  );
}

// Ignores the second half of a double press. A different key is a new decision, however soon it comes.
document.addEventListener(
  "submit",
  (event) => {
    if (!event.target.matches(".too-soon") || lastPress !== pressThatSent) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  const form = detail.elt.closest("form[data-prompt]");
  if (!form) return;
  form.inert = true;
  sentAt = performance.now();
  pressThatSent = lastPress;
});

document.addEventListener("acted", ({ detail }) => {
  document.dispatchEvent(new Event("stream:soon"));
  if (detail.stale) {
    // The form is about to be replaced, so the refusal is shown outside it.
    const notice = Object.assign(document.getElementById("too-late"), { textContent: detail.refusal, hidden: false });
    setTimeout(() => {
      notice.hidden = true;
    }, NOTICE_MS);
  }
  if (detail.refusal) unlockChoiceForm(detail.refusal);
});

document.addEventListener("htmx:afterRequest", ({ detail: { successful, requestConfig, xhr } }) => {
  if (requestConfig.verb !== "post") return;
  // A choice is answered with 204. A 200 is the login page, and a 403 means a CSRF token from before the last login.
  if (xhr.status === 200) location.assign(`${new URL(xhr.responseURL).pathname}?next=${location.pathname}`);
  else if (xhr.status === 403) location.reload();
  else if (!successful) unlockChoiceForm(say("notSent"));
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const ownsKey =
    event.key === "Enter" ? "a, button, summary" : "select, textarea, input[type=range], input[type=text]";
  const control = document.querySelector(`[data-hotkey="${CSS.escape(event.key)}"]`);
  if (!control || control.closest("[inert]") || event.target.closest(ownsKey)) return;
  event.preventDefault();
  (control.querySelector("input") ?? control).click();
});

document.addEventListener("DOMContentLoaded", afterTableUpdate);
setInterval(updateClocks, 250);
