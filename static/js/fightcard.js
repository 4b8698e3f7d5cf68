// Lets a Fight Card! player lay three cards. The choice is kept in hidden radio buttons, one for each card and slot,
// which bout.js remembers across a reload. Everything else here is drawn from them.

{
  const SLOTS = [1, 2, 3];
  const choiceForm = () => document.querySelector("form[data-forecasts]");
  const cardsInHand = () => [...choiceForm().querySelectorAll("[data-card]")];
  const radiosOfSlot = (slot) => [...choiceForm().elements[`slot${slot}`]];
  // Returns, for each slot, the place in the hand of the card that lies there, or -1 if it is empty.
  const laidPlaces = () => SLOTS.map((slot) => radiosOfSlot(slot).findIndex((radio) => radio.checked));

  function layCard(slot, place) {
    radiosOfSlot(slot).forEach((radio, index) => {
      radio.checked = index === place;
    });
    choiceForm().dispatchEvent(new Event("change", { bubbles: true }));
  }

  function layOrTakeBack(place) {
    const laid = laidPlaces();
    if (laid.includes(place)) return layCard(laid.indexOf(place) + 1, -1);
    // With the row full, a new card takes the last slot.
    layCard(laid.indexOf(-1) + 1 || SLOTS.length, place);
    if (!laidPlaces().includes(-1)) choiceForm().querySelector("[data-lock]").focus({ preventScroll: true });
  }

  function drawSlot(button, card) {
    const { slot } = button.dataset;
    button.replaceChildren(...(card ? [card.querySelector(".fc-card").cloneNode(true)] : []));
    button.disabled = !card;
    button.ariaLabel = card ? say("takeBack", { slot, card: card.dataset.card }) : say("emptySlot", { slot });
  }

  function describePlan(laid) {
    if (laid.every((place) => place < 0)) return say("pickThree");
    if (laid.includes(-1)) return say("pickOne", { slot: laid.indexOf(-1) + 1 });
    const ids = SLOTS.map((slot) => choiceForm().elements[`slot${slot}`].value);
    return JSON.parse(choiceForm().dataset.forecasts)[ids.join(" ")];
  }

  function drawChoice() {
    const laid = laidPlaces();
    const cards = cardsInHand();
    cards.forEach((card, place) => {
      card.ariaPressed = laid.includes(place);
      const slot = laid.indexOf(place) + 1;
      card.querySelector(".fc-order").textContent = slot ? say("slot", { slot }) : "";
    });
    document.querySelectorAll("[data-slot]").forEach((button, index) => drawSlot(button, cards[laid[index]]));
    document.getElementById("laying").classList.toggle(
      "has-cards",
      laid.some((place) => place >= 0),
    );
    choiceForm().querySelector("[data-plan]").textContent = describePlan(laid);
    choiceForm().querySelector("[data-lock]").disabled = laid.includes(-1);
    choiceForm().querySelector(".fc-taunts summary").textContent = choiceForm().elements.taunt.value
      ? `${say("taunt")} ✓`
      : say("taunt");
  }

  document.addEventListener("change", () => {
    if (choiceForm()) drawChoice();
  });

  // The commentary would give the turn away while its cards are still turning over.
  function hideCommentaryDuringReveal() {
    const turning = document.getElementById("reveal")?.getAnimations({ subtree: true }) ?? [];
    document.getElementById("bout")?.classList.toggle("is-revealing", turning.length > 0);
  }
  for (const moment of ["htmx:oobAfterSwap", "animationend", "animationcancel"]) {
    document.addEventListener(moment, hideCommentaryDuringReveal);
  }

  // A phone has no room for everything, so a player sees the figures while they act, and otherwise what to press next.
  const isPlaying = () => document.querySelector("#bout[data-login]");
  document.addEventListener("stage:start", () => isPlaying() && document.getElementById("stage-box").scrollIntoView());
  for (const moment of ["DOMContentLoaded", "stage:done"]) {
    document.addEventListener(moment, () => {
      const next = document.querySelector("#result .cluster, .fc-choice form");
      if (isPlaying()) next?.scrollIntoView({ block: "nearest" });
    });
  }

  // Skipping the figures skips the cards too.
  document.addEventListener("stage:done", ({ detail }) => {
    if (!detail.skipped) return;
    for (const animation of document.getElementById("bout")?.getAnimations({ subtree: true }) ?? []) {
      if (animation.animationName?.startsWith("fc-")) animation.finish();
    }
  });

  document.addEventListener("click", ({ target, detail }) => {
    if (!choiceForm() || choiceForm().inert) return;
    const card = target.closest("[data-card]");
    const slot = target.closest("[data-slot]");
    if (card) layOrTakeBack(cardsInHand().indexOf(card));
    else if (slot) layCard(slot.dataset.slot, -1);
    // A click closes the list of taunts. Arrow keys also click its radio buttons, with no `detail`, and leave it open.
    if (detail && !target.closest(".fc-taunts summary")) choiceForm().querySelector(".fc-taunts").open = false;
  });
}
