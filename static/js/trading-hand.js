// Shows the Gas cost or the swaps of a trading-game choice as it is made. The server decides whether it is legal.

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

  function sumUpExchange(form, gas, input) {
    const picked = checkedIn(form, "[data-cost]");
    const cost = picked.reduce((total, pick) => total + Number(pick.dataset.cost), 0);
    const names = picked.map((pick) => pick.dataset.name).join(" + ") || "Nothing";
    form.querySelector("[data-detail]").textContent = input.checked ? (input.dataset.text ?? "") : "";
    return [`${names} · ${cost} of ${gas} Gas`, cost > gas && `That is ${cost - gas} Gas too much.`];
  }

  function sumUpCorner(form, most) {
    const swaps = checkedIn(form, "[name=swap]:not([data-free])").length;
    const gas = checkedIn(form, "[data-corner-gas]").reduce((total, use) => total + Number(use.dataset.cornerGas), 0);
    const cost = gas ? ` · ${gas} Gas less next round` : "";
    return [`Swapping ${swaps} of up to ${most}${cost}`, swaps > most && `That is ${swaps - most} too many.`];
  }

  document.addEventListener(
    "change",
    ({ target }) => {
      const form = target.closest("form[data-prompt]");
      if (!form) return;
      untickConflicts(target);
      const { gas, swaps } = form.querySelector("[data-gas], [data-swaps]").dataset;
      const [plan, problem] = gas ? sumUpExchange(form, Number(gas), target) : sumUpCorner(form, Number(swaps));
      form.querySelector("[data-plan]").textContent = plan;
      form.querySelector("[data-refusal]").textContent = problem || "";
      form.querySelector(".dock button").disabled = Boolean(problem);
      for (const radio of form.querySelectorAll(".held [type=radio]"))
        radio.toggleAttribute("data-picked", radio.checked);
    },
    true,
  );

  // A second tap puts a card back.
  document.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-picked]")) return;
    putCardBack(target);
    target.dispatchEvent(new Event("change", { bubbles: true }));
  });
})();
