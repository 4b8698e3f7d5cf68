// Runs an event's pages: it applies live updates without disturbing the reader, and shows local times and the timer.

const all = (selector) => [...document.querySelectorAll(selector)];
const twoDigits = (number) => String(number).padStart(2, "0");
const FOCUSABLE = "#live :is(a, button, summary, [tabindex])";
const PAGE_SECONDS = 10;
// An English page leaves the order of day and month to the browser, which knows the reader's region.
const pageLanguage = document.documentElement.lang;
const LOCALE = navigator.languages.find((each) => each.startsWith(pageLanguage.slice(0, 2))) ?? pageLanguage;

function showLocalTimes() {
  const format = new Intl.DateTimeFormat(LOCALE, {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });
  for (const time of all("time[data-local]")) time.textContent = format.format(new Date(time.dateTime));
}

function updateTimers() {
  for (const timer of all("[data-seconds-left]")) {
    timer.endsAt ??= Date.now() + 1000 * timer.dataset.secondsLeft;
    const left = Math.max(0, Math.round((timer.endsAt - Date.now()) / 1000));
    timer.textContent = left ? `${Math.floor(left / 60)}:${twoDigits(left % 60)}` : timer.dataset.whenUp;
    timer.classList.toggle("is-up", !left);
  }
}

function preparePage() {
  showLocalTimes();
  updateTimers();
  for (const pill of all(".pills [aria-current]"))
    pill.parentElement.scrollLeft = pill.offsetLeft - pill.parentElement.clientWidth / 2;
}

// Scrolls the projector page on by a screenful, since nobody is there to do it. Then it turns the page or starts again.
function scrollProjector() {
  for (const board of all("[data-turns-pages]:not(:focus-visible)")) {
    const atEnd = board.scrollTop + board.clientHeight >= board.scrollHeight - 2;
    if (atEnd && board.dataset.nextPage) location.replace(board.dataset.nextPage);
    else board.scrollTop = atEnd ? 0 : board.scrollTop + board.clientHeight * 0.85;
  }
}

// An update waits while a form is half filled in, and says so. It keeps scrolling, open sections and the focus.
let isTyping = false;
let before = null;
const heldBack = document.getElementById("held-back");
const isInAForm = () => isTyping || document.activeElement.matches("#live :is(input, select, textarea)");
const focusKey = (element) => [element.tagName, element.id, element.href, element.form?.action, element.value].join();

document.addEventListener("input", (event) => {
  isTyping ||= Boolean(event.target.closest("#live"));
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.id === "live" && isInAForm() && !heldBack.hidden) event.preventDefault();
});

document.addEventListener("stream:reload", (event) => {
  if (!heldBack || !isInAForm()) return;
  heldBack.hidden = false;
  event.preventDefault();
});

document.addEventListener("htmx:beforeSwap", (event) => {
  if (event.target.id !== "live" || !event.detail.shouldSwap) return;
  if (heldBack) heldBack.hidden = !isInAForm();
  if (isInAForm()) return event.preventDefault();
  before = {
    scrolls: all("[data-keeps-scroll]").map((each) => [each.id, each.scrollLeft, each.scrollTop]),
    open: all("#live details[open]").map((each) => each.id),
    focus: document.activeElement.matches(FOCUSABLE) && focusKey(document.activeElement),
    news: document.getElementById("news")?.innerText,
  };
});

document.addEventListener("htmx:afterSwap", () => {
  if (!before) return;
  for (const id of before.open) document.getElementById(id)?.setAttribute("open", "");
  for (const [id, left, top] of before.scrolls) document.getElementById(id)?.scrollTo(left, top);
  all(FOCUSABLE)
    .find((each) => focusKey(each) === before.focus)
    ?.focus({ preventScroll: true });
  const news = document.getElementById("news")?.innerText;
  if (news && news !== before.news) {
    document.getElementById("announcer").textContent = news;
    // A success message about the last match or step would now seem to be about the new one, so it is removed.
    for (const message of all(".messages .success")) message.remove();
  }
  preparePage();
});

// A button that comes back to its page keeps the reader's place in a long list, unless there is a message to read.
document.addEventListener("submit", (event) => {
  if (event.target.closest(".people, .desk-matches")) sessionStorage.place = JSON.stringify([location.href, scrollY]);
});
const [address, depth] = JSON.parse(sessionStorage.place ?? "[]");
delete sessionStorage.place;
if (address === location.href && !document.querySelector(".messages, .next-step .large")) scrollTo(0, depth);

// Saving one form reloads the page, so what was typed in the others is carried over, past any preview.
// A match's version is part of the key: places typed for other players must not come back.
const typedKey = (form) => `typed ${form.action} ${form.elements.version?.value ?? ""}`;
const fieldsOf = (form) => [...form.querySelectorAll("select, textarea, input:not([type=hidden], [type=file])")];
const valueProperty = (box) => (["checkbox", "radio"].includes(box.type) ? "checked" : "value");
const typedIn = new Set();

document.addEventListener("input", ({ target }) => {
  if (target.matches("#live form[method=post] *")) typedIn.add(target.form);
  if (target.closest(".slip-entry")) target.form.querySelector("[name=outcome][value='']").checked = true;
});

document.addEventListener("submit", (event) => {
  for (const form of typedIn) {
    if (form === event.target || !form.isConnected) continue;
    sessionStorage.setItem(typedKey(form), JSON.stringify(fieldsOf(form).map((box) => box[valueProperty(box)])));
  }
});

for (const form of all("#live form[method=post]")) {
  const typed = JSON.parse(sessionStorage.getItem(typedKey(form)));
  if (typed?.length !== fieldsOf(form).length) continue;
  sessionStorage.removeItem(typedKey(form));
  fieldsOf(form).forEach((box, index) => {
    box[valueProperty(box)] = typed[index];
  });
  form.closest("details")?.setAttribute("open", "");
  typedIn.add(form);
  isTyping = true;
}

// Pointing at a name traces that entrant's way through the bracket.
document.addEventListener("mouseover", (event) => {
  const entry = event.target.closest(".tree [data-entry]")?.dataset.entry;
  for (const side of all(".traced")) side.classList.remove("traced");
  if (entry) for (const side of all(`[data-entry="${entry}"]`)) side.classList.add("traced");
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();
});

// The settings form shows and sends times in the viewer's time zone, and clears the fields that the format hides.
for (const input of all("[data-moment]")) {
  const moment = new Date(input.dataset.moment);
  input.value = new Date(moment - moment.getTimezoneOffset() * 60000).toISOString().slice(0, 16);
}

document.addEventListener("formdata", ({ target: form, formData }) => {
  if (!form.matches(".event-form")) return;
  if (formData.get("starts_at")) {
    const west = new Date(formData.get("starts_at")).getTimezoneOffset();
    formData.set(
      "offset",
      `${west > 0 ? "-" : "+"}${twoDigits(Math.floor(Math.abs(west) / 60))}:${twoDigits(Math.abs(west) % 60)}`,
    );
  }
  for (const [name, unused] of Object.entries({ rounds: "", cut: "", groups: "1", table_size: "2" })) {
    if (formData.has(name) && !form.elements[name].offsetParent) formData.set(name, unused);
  }
});

preparePage();
setInterval(updateTimers, 250);
setInterval(scrollProjector, PAGE_SECONDS * 1000);
