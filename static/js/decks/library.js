// Lists the cards that the deck builder offers. The catalogue is filtered in the page, and the cards of real people
// are searched for on the server.

const PEOPLE_DELAY_MS = 150;
const BATCH = 16;
const PEOPLE_SECTIONS = ["fighter", "corner"];

const normalise = (text) =>
  text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[‘’`´]/g, "'")
    .trim();

export class Library {
  #people = [];
  #morePeople = false;
  #asked = "";
  #timer;
  #nearEnd = new IntersectionObserver(
    (ends) => ends.some((end) => end.isIntersecting) && this.#draw(this.list.children.length + BATCH),
    { rootMargin: "600px" },
  );

  /** `changed` is called whenever the tiles on show change. */
  constructor(form, list, catalogue, peopleAddress, changed) {
    Object.assign(this, { form, list, peopleAddress, changed });
    this.catalogue = [...catalogue.content.children];
    this.shown = [];
    this.current = null;
  }

  get morePeople() {
    return this.#morePeople;
  }

  /** Split what is typed into a count and text, as in "3 jab", unless a card's name begins with that number. */
  get search() {
    const typed = normalise(this.form.elements.words.value);
    const [, count, rest] = typed.match(/^(\d{1,2})x? +(.+)/) ?? [];
    const isName = this.catalogue.some((tile) => tile.dataset.name.startsWith(typed));
    return count && !isName ? { count: Number(count), text: rest } : { text: typed };
  }

  /** Mark the tiles for this Fighter and rule set, and show them again if that changes anything. */
  markForFighter({ disciplines, off_discipline: off, banned }) {
    const key = JSON.stringify([disciplines, banned]);
    if (key === this.markedFor) return;
    Object.assign(this, { markedFor: key, disciplines });
    for (const tile of this.catalogue) {
      const { card, section } = tile.dataset;
      const marks = [];
      const ban = say(section === "gear" ? "noEffect" : "banned");
      if (banned[card]) marks.push(makeBadge(ban, "mark fault", banned[card]));
      if (off.includes(card)) marks.push(makeBadge(say("offDiscipline"), "mark", say("extraGas")));
      tile.classList.toggle("banned", card in banned);
      tile.classList.toggle("off", off.includes(card));
      tile.querySelector(".tile-marks").replaceChildren(...marks);
    }
    this.filter();
  }

  filter() {
    const { section, discipline, tier, gas, order, allowed } = Object.fromEntries(new FormData(this.form));
    const { text } = this.search;
    const disciplines = discipline === "own" ? this.disciplines : [discipline].filter(Boolean);
    const fits = ({ dataset: card, classList }) =>
      (!section || card.section === section) &&
      (!tier || card.tier === tier) &&
      (!gas || card.gas === gas) &&
      (!allowed || !classList.contains("banned")) &&
      (!disciplines.length ||
        !card.disciplines ||
        card.disciplines.split(" ").some((one) => disciplines.includes(one))) &&
      text.split(" ").every((word) => card.words.includes(word));

    const wantsPeople = !gas && (PEOPLE_SECTIONS.includes(section) || (!section && text));
    this.#findPeople(wantsPeople && { words: text, card_type: section, tier, discipline: disciplines.join(" ") });
    const tiles = section ? [...this.#people, ...this.catalogue] : [...this.catalogue, ...this.#people];
    this.#show(tiles.filter(fits).sort(tileComparator(order, text)));
  }

  /** Make this the one tile at which Tab stops. The arrow keys move between the tiles. */
  makeCurrent(tile) {
    for (const [one, index] of [
      [this.current, -1],
      [tile, 0],
    ]) {
      one?.querySelectorAll("button").forEach((button) => (button.tabIndex = index));
    }
    this.current = tile;
  }

  /** Return the tile that an arrow, Home or End key leads to from this one, or null for any other key. */
  neighbour(tile, key) {
    const across = getComputedStyle(this.list).gridTemplateColumns.split(" ").length;
    const index = this.shown.indexOf(tile);
    const steps = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -across,
      ArrowDown: across,
      Home: -index,
      End: this.shown.length - 1 - index,
    };
    if (!(key in steps)) return null;
    this.#draw(index + steps[key] + 1);
    return this.shown[index + steps[key]] ?? tile;
  }

  #show(tiles) {
    const focused = document.activeElement;
    const drawn = [...this.list.children];
    const firstChange = drawn.findIndex((tile, index) => tile !== tiles[index]);
    if (firstChange >= 0) drawn.slice(firstChange).forEach((tile) => tile.remove());
    this.shown = tiles;
    this.#draw(BATCH);
    if (this.list.contains(focused)) focused.focus({ preventScroll: true });
    else this.makeCurrent(tiles[0]);
  }

  /** Put the first `count` tiles on the page. Cards are slow to draw, so the rest wait until they are scrolled to. */
  #draw(count) {
    this.list.append(...this.shown.slice(this.list.children.length, Math.max(0, count)));
    this.#nearEnd.disconnect();
    if (this.list.children.length < this.shown.length) this.#nearEnd.observe(this.list.lastElementChild);
    this.changed();
  }

  #findPeople(query) {
    const asked = query ? String(new URLSearchParams(query)) : "";
    if (asked === this.#asked) return;
    this.#asked = asked;
    clearTimeout(this.#timer);
    if (!asked) {
      [this.#people, this.#morePeople] = [[], false];
      return;
    }
    this.#timer = setTimeout(
      async () => {
        const reply = await fetch(`${this.peopleAddress}?${asked}`)
          .then((response) => response.json())
          .catch(() => null);
        if (!reply || asked !== this.#asked) return;
        const template = document.createElement("template");
        template.innerHTML = reply.tiles;
        [this.#people, this.#morePeople] = [[...template.content.children], reply.more];
        this.filter();
      },
      query.words ? PEOPLE_DELAY_MS : 0,
    );
  }
}

function makeBadge(text, className, title) {
  return Object.assign(document.createElement("span"), { textContent: text, className, title });
}

/** Return a comparator that puts matches in the name before matches in the text, and then sorts by `order`. */
function tileComparator(order, text) {
  const nearness = ({ dataset: { name } }) =>
    -[name === text, name.startsWith(text), name.includes(text)].filter(Boolean).length;
  const misfit = ({ classList }) => 2 * classList.contains("banned") + classList.contains("off");
  const number = (tile) => (tile.dataset[order] === "" ? 1000 : (order === "damage" ? -1 : 1) * tile.dataset[order]);
  const within = (a, b) => {
    if (order === "name") return a.dataset.name.localeCompare(b.dataset.name);
    return order ? number(a) - number(b) : misfit(a) - misfit(b);
  };
  return (a, b) => nearness(a) - nearness(b) || within(a, b);
}
