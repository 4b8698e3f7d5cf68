// Runs the deck builder's page. A tap shows at once; the server saves it, and alone decides whether the deck is legal.

import { Library } from "./library.js";
import { morph } from "./morph.js";
import { Saver } from "./saver.js";

const TYPING_PAUSE_MS = 400;
const NOTICE_MS = 9000;
const GAUGE_OF = { attack: "fight", defence: "fight", training: "fight" };

const byId = (id) => document.getElementById(id);
const root = byId("builder");
const filters = byId("filters");
const searchBox = filters.elements.words;
const nameBox = byId("deck-name");
const narrow = matchMedia("(width <= 56rem)");
const otherTabs = new BroadcastChannel(root.dataset.address);
const costs = new Map();
const scrolled = {};
let status = "saved";
let noticeTimer;
// `shownName` is the deck's name as last shown or saved. `typing` is the timer that runs while a new one is typed.
let shownName = nameBox.defaultValue;
let typing = null;

const library = new Library(filters, byId("tiles"), byId("catalogue"), root.dataset.people, showLibrary);
const saver = new Saver(
  root.dataset.address,
  byId("lab-form").elements.csrfmiddlewaretoken.value,
  JSON.parse(byId("state").textContent),
  {
    rules: () => filters.elements.rules.value,
    state: showState,
    refusal: showRefusal,
    renamed: (name) => (shownName = name),
    status: showStatus,
  },
);

function showState(state) {
  const workingInDeck = root.querySelector(".workbench").contains(document.activeElement);
  for (const [part, html] of Object.entries(state.parts)) morph(root.querySelector(`[data-part=${part}]`), html);
  if (workingInDeck && document.activeElement === document.body)
    root.querySelector(".pane-verdict").focus({ preventScroll: true });
  if (!typing && state.name !== shownName) nameBox.value = shownName = state.name;
  const problems = root.querySelectorAll(".problems li").length;
  byId("standing").textContent = state.legal ? say("legal") : say("problems", { count: problems });
  byId("standing").className = `chip ${state.legal ? "good" : "bad"}`;
  byId("own-rules").textContent = say("ownRules", { rules: state.own_rules });
  library.markForFighter(state);
  showCounts();
}

function showCounts() {
  for (const cardElement of root.querySelectorAll("[data-card]")) {
    const count = saver.count(cardElement.dataset.card);
    const shown = cardElement.querySelector("[data-copies]");
    if (shown && shown.textContent !== String(count)) shown.textContent = count;
    cardElement.classList.toggle("held", count > 0);
  }
  for (const gauge of root.querySelectorAll("[data-gauge]")) {
    let value = Number(gauge.dataset.count);
    for (const card of saver.unconfirmed) {
      value += (saver.count(card) - (saver.state.counts[card] ?? 0)) * (costs.get(card)?.[gauge.dataset.gauge] ?? 0);
    }
    gauge.querySelector("b").textContent = value;
    gauge.style.setProperty("--value", value);
    gauge.classList.toggle("over", value > gauge.dataset.most);
  }
}

function showLibrary() {
  const { length } = library.shown;
  const found = say(library.morePeople ? "foundSome" : "found", { count: length });
  if (byId("found").textContent !== found) byId("found").textContent = found;
  byId("nothing").hidden = length > 0;
  showCounts();
}

function showStatus(now) {
  if (!saver.busy && ["saving", "offline"].includes(status)) otherTabs.postMessage("changed");
  if (now === "offline") showNotice(say("connectionDown"));
  else if (status === "offline") byId("news").hidden = true;
  status = now;
  byId("saving").textContent = say(typing && now === "saved" ? "saving" : now);
}

function showRefusal({ code, detail }) {
  showNotice(code === "not_authenticated" ? say("loggedOut") : detail);
}

function saveName() {
  if (!typing) return;
  clearTimeout(typing);
  typing = null;
  saver.rename(nameBox.value, shownName);
}

function showNotice(text) {
  Object.assign(byId("news"), { textContent: text, hidden: false });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("news").hidden = true), NOTICE_MS);
}

function showPane(pane) {
  scrolled[root.dataset.pane] = scrollY;
  root.dataset.pane = pane;
  // A wide screen always shows the library, with the deck beside it.
  const pressed = pane === "library" && !narrow.matches ? "deck" : pane;
  for (const button of root.querySelectorAll("[data-show]")) button.ariaPressed = button.dataset.show === pressed;
  if (narrow.matches) scrollTo(0, scrolled[pane] ?? 0);
}

function showAsList(asList) {
  byId("tiles").classList.toggle("as-list", asList);
  byId("layout").textContent = say(asList ? "cardView" : "listView");
}

/** Set how many copies of a card the deck has, and save it. Choosing a Fighter replaces the one before. */
async function setCount(cardElement, wanted) {
  const { card, section } = cardElement.dataset;
  const isFighter = section === "fighter";
  const count = Math.max(0, Math.min(wanted, isFighter ? 1 : root.dataset.most));
  if (count === saver.count(card)) return;
  rememberCosts(cardElement);
  const counts = [[card, count]];
  if (isFighter && count) {
    const fighters = [...costs].filter(([other, cost]) => cost.fighter && other !== card && saver.count(other));
    counts.push(...fighters.map(([other]) => [other, 0]));
  }
  const saved = saver.setCounts(counts);
  showCounts();
  await saved;
  const name = cardElement.querySelector(".tile-line b, .slip-name b").textContent;
  byId("spoken").textContent = say("held", { name, count: saver.count(card), state: byId("standing").textContent });
}

/** Note what a copy of this card, and of each in the deck, adds to each gauge, since their rows may soon be removed. */
function rememberCosts(cardElement) {
  for (const {
    dataset: { card, section, purse },
  } of [cardElement, ...root.querySelectorAll(".slip-row")]) {
    costs.set(card, { purse: Number(purse ?? 0), [GAUGE_OF[section] ?? section]: 1 });
  }
}

function focusTile(tile) {
  tile?.querySelector(".stepper [data-step='1']").focus({ preventScroll: true });
  tile?.scrollIntoView({ block: "nearest" });
}

root.addEventListener("click", ({ target }) => {
  const step = target.closest("[data-step]");
  const cardElement = step?.closest("[data-card]");
  if (cardElement) setCount(cardElement, saver.count(cardElement.dataset.card) + Number(step.dataset.step));
  if (target.closest("[data-show]")) showPane(target.closest("[data-show]").dataset.show);
  if (target.closest("[data-complete]")) saver.request("complete/", {});
});

root.addEventListener("keydown", (event) => {
  const cardElement = event.target.closest("[data-card]");
  if (!cardElement || event.ctrlKey || event.metaKey || event.altKey) return;
  const step = { "+": 1, "=": 1, "-": -1, Backspace: -1, Delete: -1 }[event.key];
  const neighbour = cardElement.matches(".tile") && library.neighbour(cardElement, event.key);
  if (step) setCount(cardElement, saver.count(cardElement.dataset.card) + step);
  else if (/^\d$/.test(event.key)) setCount(cardElement, Number(event.key));
  else if (neighbour) focusTile(neighbour);
  else return;
  event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input:not([type=radio], [type=checkbox]), select")) return;
  event.preventDefault();
  if (narrow.matches) showPane("library");
  searchBox.focus();
  searchBox.select();
});

searchBox.addEventListener("keydown", (event) => {
  const [first] = library.shown;
  const { count, text } = library.search;
  if (event.key === "ArrowDown") focusTile(first);
  else if (event.key !== "Enter" || event.isComposing) return;
  // On a touch screen Enter means "put the keyboard away".
  else if (matchMedia("(pointer: coarse)").matches) searchBox.blur();
  else if (first && text) {
    setCount(first, count ?? saver.count(first.dataset.card) + (event.shiftKey ? -1 : 1));
    searchBox.select();
  }
  event.preventDefault();
});

byId("tiles").addEventListener("focusin", ({ target }) => library.makeCurrent(target.closest(".tile")));

filters.addEventListener("input", ({ target }) => {
  // A search looks everywhere, until a type is chosen to narrow it.
  if (target === searchBox && !filters.dataset.typeChosen) filters.elements.section[0].checked = true;
  if (target.name === "section") filters.dataset.typeChosen = target.value;
  if (target.name === "rules") saver.request("state/");
  library.filter();
  if (root.getBoundingClientRect().top < 0) root.querySelector(".library").scrollIntoView();
});
filters.addEventListener("submit", (event) => event.preventDefault());
filters.addEventListener("reset", () =>
  setTimeout(() => {
    delete filters.dataset.typeChosen;
    library.filter();
    saver.request("state/");
  }),
);

byId("more-filters").addEventListener("click", ({ target }) => (target.ariaExpanded = target.ariaExpanded === "false"));
byId("layout").addEventListener("click", () => showAsList(!byId("tiles").matches(".as-list")));
nameBox.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(saveName, TYPING_PAUSE_MS);
  showStatus(status === "refused" ? "saved" : status);
});
nameBox.addEventListener("blur", async () => {
  saveName();
  await saver.settled();
  if (status === "saved" && document.activeElement !== nameBox) nameBox.value = shownName;
});
nameBox.addEventListener("keydown", ({ key }) => key === "Enter" && nameBox.blur());

// A link or button that leaves the page waits for the last change to be saved.
document.addEventListener("click", async (event) => {
  const way = event.target.closest("a[href], [form=lab-form]");
  if (!way || !saver.busy || status !== "saving") return;
  event.preventDefault();
  await saver.settled();
  way.click();
});
addEventListener("beforeunload", (event) => {
  saveName();
  if (["saving", "offline"].includes(status)) event.preventDefault();
});

otherTabs.addEventListener("message", () => saver.request("state/"));
document.addEventListener("visibilitychange", () => document.hidden || saver.request("state/"));
narrow.addEventListener("change", () => showPane(root.dataset.pane));

filters.elements.section.value = saver.state.disciplines.length ? "attack" : "fighter";
showAsList(narrow.matches);
showPane("library");
showState(saver.state);
