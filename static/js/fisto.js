// Walks a Super Fisto player through a prompt: a card, then a pile or a player, until one move is left.
//
// The prompt lists options, each an action with the values allowed for its fields. Every tap settles one field
// and narrows the options. Whatever can be tapped on the table is also a button in the bar at the foot of the page.

(() => {
  const FIELDS = ["card", "position", "pile", "do", "chi", "mode", "target", "second"];
  const ON_THE_TABLE = {
    card: "card",
    chi: "card",
    second: "card",
    position: "position",
    pile: "pile",
    target: "seat",
    to: "seat",
  };
  const HOTKEYS = { draw: "d", pass: "p", end: "e" };
  const READING_TIME_MS = 1800;
  const storageKey = `fisto-${document.getElementById("bout")?.dataset.bout}`;

  let form = null;
  let script = null;
  let taps = [];
  let offers = [];

  const valuesOf = (option, field) => (field === "do" ? [option.do] : (option[field] ?? [null]));
  const distinctValues = (options, field) => [...new Set(options.flatMap((option) => valuesOf(option, field)))];
  const cardName = (id) => script.cards[id === "shown" ? script.shown : id];
  const seatName = (seat) => (seat === script.seat ? say("me") : script.names[seat]);

  // Returns the fields that the taps so far have settled, the options that still fit, and the next field to ask for.
  function moveSoFar() {
    const move = Object.assign({}, ...taps.filter((tap) => !("to" in tap)));
    const to = taps.filter((tap) => "to" in tap).map((tap) => tap.to);
    const fits = (option) => FIELDS.every((field) => !(field in move) || valuesOf(option, field).includes(move[field]));
    const options = script.options.filter(fits);
    if (!taps.length) return { move, to, options, field: "start" };
    for (const field of FIELDS.filter((each) => !(each in move))) {
      const values = distinctValues(options, field);
      // Some fields are asked for even with only one value, so that no card is played on a single tap, or untapped.
      const confirms = field === "do" ? !move.pile : values[0] !== null && ["pile", "chi", "second"].includes(field);
      if (values.length > 1 || confirms) return { move, to, options, field };
      move[field] = values[0];
    }
    return { move, to, options, field: to.length < (options[0].most ?? 0) && !move.done ? "to" : null };
  }

  function actionLabel(action, { card, pile }) {
    const where = script.piles[pile];
    const cost = script.costs[`${card} ${pile}`];
    const named = {
      play: cost && "playAndDraw",
      attack: pile !== "physics" && "attackOn",
      three_snoop: "threeSnoop",
      pass: script.kind === "battle" && "giveUp",
      end: script.owesDraw && script.kind === "turn" && "endAndLose",
    }[action];
    return say(named || action, { pile: where, cost, card: cardName(card), top: cardName(script.tops[pile]) });
  }

  function firstOffers(options) {
    const bare = options.filter((option) => !option.card && !option.position);
    // "End turn" is left out while a draw is owed: drawing does as much, and the drawn card can still be played.
    const actions = distinctValues(bare, "do").filter(
      (action, _, all) => !(action === "end" && script.owesDraw && all.includes("draw")),
    );
    const inHand = ["card", "position"].flatMap((field) =>
      distinctValues(options, field)
        .filter((value) => value !== null)
        .map((value) => ({ tap: { [field]: value }, on: [field, value] })),
    );
    const hand = [...form.querySelectorAll(".sf-held")];
    inHand.sort((one, other) => hand.indexOf(elementFor(one.on)) - hand.indexOf(elementFor(other.on)));
    const counters = distinctValues(
      options.filter((option) => option.do === "counter"),
      "card",
    ).map((card) => ({ tap: { card, do: "counter" }, label: cardName(card) }));
    return [
      ...inHand,
      ...counters,
      ...actions.map((action) => ({
        tap: { do: action },
        label: actionLabel(action, {}),
        hotkey: HOTKEYS[action],
        on: action === "draw" ? ["pile", "factory"] : null,
        quiet: action in HOTKEYS && inHand.length > 0,
      })),
    ];
  }

  function pileOffers({ move, options }) {
    return distinctValues(options, "pile").flatMap((pile) => {
      const actions = distinctValues(
        options.filter((option) => option.pile.includes(pile)),
        "do",
      );
      const buttons = actions.map((action) => ({
        tap: { pile, do: action },
        label: actionLabel(action, { ...move, pile }),
      }));
      return [{ tap: { pile }, on: ["pile", pile] }, ...buttons];
    });
  }

  function offersFor(state) {
    const { move, to, options, field } = state;
    if (field === "start") return firstOffers(options);
    if (field === "pile") return pileOffers(state);
    const label = {
      do: (action) => actionLabel(action, move),
      chi: (chi) => (chi ? say("spend", { card: cardName(chi) }) : say("chibiOnPile")),
      mode: (mode) => say(mode),
      second: (card) => {
        if (card === null) return say("noSecond");
        return card === "shown" ? say("takeTheirs", { card: cardName(card) }) : cardName(card);
      },
      target: seatName,
      to: seatName,
    }[field];
    const found = distinctValues(options, field).map((value) => ({
      tap: { [field]: value },
      label: label(value),
      on: [ON_THE_TABLE[field], value],
    }));
    // Many cards get no buttons and are tapped in the hand instead, since the buttons would cover it.
    if (field === "second" && found.length > 4)
      found
        .filter(({ tap }) => tap.second in script.cards)
        .forEach((offer) => {
          offer.label = null;
        });
    return field === "to" && to.length ? [...found, { tap: { done: true }, label: say("noMore") }] : found;
  }

  function questionFor({ move, to, options, field }) {
    const card = cardName(move.card);
    const question = {
      pile: "whichPile",
      do: card ? "thisCard" : "thisOne",
      chi: "whatFuel",
      mode: "whatMode",
      target: `${move.mode ?? (move.do === "transfer" ? "transfer" : "aim")}Target`,
      second: "whichSecond",
      to: "whoGets",
    }[field];
    return question ? say(question, { card, number: to.length + 1, most: options[0].most }) : form.dataset.question;
  }

  function elementFor(place) {
    const [kind, value] = place ?? [];
    return kind ? document.querySelector(`#bout [data-${kind}="${CSS.escape(String(value))}"]`) : null;
  }

  function makeButton(label, quiet) {
    return Object.assign(document.createElement("button"), {
      type: "button",
      className: `button${quiet ? " quiet" : ""}`,
      textContent: label,
    });
  }

  function showOffers() {
    const state = moveSoFar();
    offers = offersFor(state);
    if (taps.length) offers.push({ back: true, label: say("back"), hotkey: "Escape", quiet: true });
    for (const offer of offers) offer.button = offer.label && makeButton(offer.label, offer.quiet);
    form.querySelector("[data-buttons]").replaceChildren(...offers.map((offer) => offer.button).filter(Boolean));
    form.querySelector("[data-question]").textContent = questionFor(state);
    highlightOffers();
  }

  // Marks what can be tapped on the table. It runs after each update, which redraws the table but not the buttons.
  function highlightOffers() {
    for (const element of document.querySelectorAll("#bout :is(.lit, .picked)")) {
      element.classList.remove("lit", "picked");
      delete element.dataset.hotkey;
    }
    let number = 0;
    for (const offer of offers) {
      const onTable = elementFor(offer.on);
      if (!offer.quiet) onTable?.classList.add("lit");
      const keyed = offer.button || (onTable?.matches(".sf-held") && onTable);
      if (keyed && (offer.hotkey || number < 9)) keyed.dataset.hotkey = offer.hotkey ?? ++number;
    }
    for (const [field, value] of taps.flatMap(Object.entries))
      elementFor([ON_THE_TABLE[field], value])?.classList.add("picked");
  }

  function submitMove() {
    const { move, to } = moveSoFar();
    const fields = [...FIELDS.map((field) => [field, move[field]]), ...to.map((seat) => ["to", seat])].filter(
      ([, value]) => value !== null,
    );
    const inputs = fields.map(([name, value]) =>
      Object.assign(document.createElement("input"), { type: "hidden", name, value }),
    );
    form.querySelector("[data-fields]").replaceChildren(...inputs);
    form.requestSubmit();
  }

  function takeOffer(offer) {
    const loses = offer.tap?.do === "end" && script.owesDraw && script.kind === "turn";
    if (loses && !window.confirm(say("confirmLoss"))) return;
    taps = offer.back ? taps.slice(0, -1) : [...taps, offer.tap];
    if (moveSoFar().field) {
      sessionStorage.setItem(storageKey, JSON.stringify({ prompt: form.dataset.prompt, taps }));
      showOffers();
      if (document.activeElement === document.body)
        form.querySelector("[data-buttons] button")?.focus({ preventScroll: true });
    } else {
      submitMove();
      // If the move is refused or never arrives, the player can make the last tap again.
      taps.pop();
    }
  }

  function afterTableUpdate() {
    const current = document.querySelector("form[data-script]");
    if (current !== form) {
      form = current;
      [offers, taps] = [[], []];
      if (form) startPrompt();
    }
    highlightOffers();
  }

  function startPrompt() {
    script = JSON.parse(form.dataset.script);
    form.dataset.question = form.querySelector("[data-question]").textContent;
    const draft = JSON.parse(sessionStorage.getItem(storageKey));
    const cards = distinctValues(script.options, "card");
    const isForced = ["place", "flipped"].includes(script.kind) && cards.length === 1 && cards[0];
    taps = draft?.prompt === form.dataset.prompt ? draft.taps : isForced ? [{ card: cards[0] }] : [];
    if (!moveSoFar().options.length || !moveSoFar().field) taps = [];
    showOffers();
    form.querySelector(".sf-hand").scrollIntoView({ block: "nearest" });
    // A turn with nothing left to do ends after a pause. If the server ended it at once, the other players would
    // learn that this hand has no play.
    if (script.options.length === 1 && script.options[0].do === "end" && !script.owesDraw) {
      const asked = form;
      setTimeout(() => {
        if (asked === form && !form.inert) takeOffer({ tap: { do: "end" } });
      }, READING_TIME_MS);
    }
  }

  document.addEventListener("click", ({ target }) => {
    const tapped = target.closest("button, [data-about]");
    if (!tapped) return;
    const about = document.querySelector("[data-about-line]");
    const offered = () => offers.find((offer) => tapped === offer.button || tapped === elementFor(offer.on));
    if (about && tapped.dataset.about && !(offered() && tapped.dataset.pile)) {
      about.textContent = `${tapped.dataset.about} ${script?.unplayable[form && tapped.dataset.card] ?? ""}`;
    }
    if (!form || form.inert) return;
    // Tapping another card in the hand starts the move again with it. Tapping the picked card puts it back.
    if (!offered() && taps.length && tapped.matches(".sf-held")) {
      const wasPicked = tapped.matches(".picked");
      taps = [];
      sessionStorage.removeItem(storageKey);
      showOffers();
      if (wasPicked) return;
    }
    if (offered()) takeOffer(offered());
  });
  document.addEventListener("DOMContentLoaded", afterTableUpdate);
  document.addEventListener("htmx:afterSettle", afterTableUpdate);
})();
