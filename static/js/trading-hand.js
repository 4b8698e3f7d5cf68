// Describes the trading game's cards, and sums up a choice as it is made. The server decides whether it is legal.

(() => {
  const checkedIn = (root, selector) => [...root.querySelectorAll(`${selector}:checked`)];
  const putCardBack = (input) => {
    input.checked = false;
    const basic = input.form.querySelector(`.basics [name=${input.name}]`);
    if (basic) basic.checked = true;
  };

  // One card cannot be both played and discarded, and only one legal card may be discarded.
  function untickConflicts(input) {
    const held = input.closest(".held");
    if (!held || !input.checked) return;
    const [play, discard] = held.querySelectorAll("input");
    if (input === play && discard) discard.checked = false;
    if (input !== discard) return;
    if (play.checked) putCardBack(play);
    if ("free" in discard.dataset) return;
    for (const other of checkedIn(input.form, "[name=discard]:not([data-free])")) other.checked = other === input;
  }

  function describe(label) {
    const about = label?.querySelector(".about");
    const detail = label?.closest("form")?.querySelector("[data-detail]");
    if (about && detail && detail.innerHTML !== about.innerHTML) detail.innerHTML = about.innerHTML;
  }

  function sumUpExchange(form, gas) {
    const picked = checkedIn(form, "[data-cost]");
    const cost = picked.reduce((total, pick) => total + Number(pick.dataset.cost), 0);
    const names = picked.map((pick) => pick.dataset.name).join(" + ") || say("nothing");
    return [`${say("cost", { cost, gas })} · ${names}`, cost > gas && say("tooDear", { gas: cost - gas })];
  }

  function sumUpCorner(form, most) {
    const swaps = checkedIn(form, "[name=swap]:not([data-free])").length;
    const gas = checkedIn(form, "[data-corner-gas]").reduce((total, use) => total + Number(use.dataset.cornerGas), 0);
    const plan = [swaps && say("swapping", { swaps, most }), gas && say("lessGas", { gas })];
    return [plan.filter(Boolean).join(" · "), swaps > most && say("tooMany", { count: swaps - most })];
  }

  document.addEventListener(
    "change",
    ({ target }) => {
      const form = target.closest("form[data-prompt]");
      if (!form) return;
      untickConflicts(target);
      const { gas, swaps } = form.querySelector("[data-gas], [data-swaps]").dataset;
      const [plan, problem] = gas ? sumUpExchange(form, Number(gas)) : sumUpCorner(form, Number(swaps));
      form.querySelector("[data-plan]").textContent = plan;
      form.querySelector("[data-refusal]").textContent = problem || "";
      form.querySelector(".dock button").disabled = Boolean(problem);
      for (const radio of form.querySelectorAll(".held [type=radio]"))
        radio.toggleAttribute("data-picked", radio.checked);
    },
    true,
  );

  // The spread hand is laid over the ring, which may have been scrolled away.
  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-spread]:checked")) target.closest(".arena").scrollIntoView();
  });

  // A card is described when it is pointed at, tapped or reached by keyboard, even if it cannot be played.
  for (const name of ["pointerover", "focusin", "click"])
    document.addEventListener(name, ({ target }) => describe(target.closest?.("label")));

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || !/^[1-9]$/.test(event.key)) return;
    const face = document.querySelectorAll("form[data-prompt]:not([inert]) .held .face")[event.key - 1];
    if (face?.checkVisibility()) face.click();
  });

  // A second tap puts a card back.
  document.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-picked]")) return;
    putCardBack(target);
    target.dispatchEvent(new Event("change", { bubbles: true }));
  });
})();
