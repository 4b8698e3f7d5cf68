// Laying three cards. The choice lives in hidden radio buttons, one for each card and slot, which
// bout.js remembers across a reload. Everything else here is drawn from them.

{
  const SLOTS = [1, 2, 3];
  const form = () => document.querySelector("form[data-forecasts]");
  const hand = () => [...form().querySelectorAll("[data-card]")];
  const radios = (slot) => [...form().elements[`slot${slot}`]];
  // For each slot, the place in the hand of the card that lies there, or -1.
  const row = () => SLOTS.map((slot) => radios(slot).findIndex((radio) => radio.checked));

  function lay(slot, place) {
    radios(slot).forEach((radio, index) => {
      radio.checked = index === place;
    });
    form().dispatchEvent(new Event("change", { bubbles: true }));
  }

  function toggle(place) {
    const laid = row();
    if (laid.includes(place)) return lay(laid.indexOf(place) + 1, -1);
    // With the row full, a new card takes the last slot.
    lay(laid.indexOf(-1) + 1 || SLOTS.length, place);
    if (!row().includes(-1)) form().querySelector("[data-lock]").focus({ preventScroll: true });
  }

  function drawSlot(button, card) {
    const name = `Slot ${button.dataset.slot}`;
    button.replaceChildren(...(card ? [card.querySelector(".fc-card").cloneNode(true)] : []));
    button.disabled = !card;
    button.ariaLabel = card ? `${name}: take back ${card.dataset.card}` : `${name} is empty`;
  }

  function plan(laid) {
    if (laid.every((place) => place < 0)) return "Pick three cards, in order.";
    if (laid.includes(-1)) return `Pick a card for slot ${laid.indexOf(-1) + 1}.`;
    const ids = SLOTS.map((slot) => form().elements[`slot${slot}`].value);
    return JSON.parse(form().dataset.forecasts)[ids.join(" ")];
  }

  function draw() {
    const laid = row();
    const cards = hand();
    cards.forEach((card, place) => {
      card.ariaPressed = laid.includes(place);
      card.querySelector(".fc-order").textContent = laid.includes(place) ? `Slot ${laid.indexOf(place) + 1}` : "";
    });
    document.querySelectorAll("[data-slot]").forEach((button, index) => drawSlot(button, cards[laid[index]]));
    document.getElementById("laying").classList.toggle(
      "has-cards",
      laid.some((place) => place >= 0),
    );
    form().querySelector("[data-plan]").textContent = plan(laid);
    form().querySelector("[data-lock]").disabled = laid.includes(-1);
    form().querySelector(".fc-taunts summary").textContent = form().elements.taunt.value ? "Taunt ✓" : "Taunt";
  }

  document.addEventListener("change", () => {
    if (form()) draw();
  });

  // The commentary would give the turn away while its cards are still turning over.
  function hushDuringReveal() {
    const turning = document.getElementById("reveal")?.getAnimations({ subtree: true }) ?? [];
    document.getElementById("bout")?.classList.toggle("is-revealing", turning.length > 0);
  }
  for (const moment of ["htmx:oobAfterSwap", "animationend", "animationcancel"]) {
    document.addEventListener(moment, hushDuringReveal);
  }

  document.addEventListener("click", ({ target, detail }) => {
    if (!form() || form().inert) return;
    const card = target.closest("[data-card]");
    const slot = target.closest("[data-slot]");
    if (card) toggle(hand().indexOf(card));
    else if (slot) lay(slot.dataset.slot, -1);
    // Arrow keys click radio buttons too, with no `detail`, and must leave the list open.
    if (detail && !target.closest(".fc-taunts summary")) form().querySelector(".fc-taunts").open = false;
  });
}
