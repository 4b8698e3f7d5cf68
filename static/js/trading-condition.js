// Takes Condition off the scoreboard as each blow lands on the stage, so that the bars do not give an exchange away.

(() => {
  const box = document.getElementById("stage-box");
  const gauges = () => [...document.querySelectorAll(".gauge.condition")];
  const conditionIn = (gauge) => Number(gauge.querySelector(".bar").style.getPropertyValue("--value"));
  let beforeUpdate = [];
  let shown = [];

  // Shows these values in place of the true ones, or the true ones again if there are none.
  function show(values) {
    shown = values;
    gauges().forEach((gauge, seat) => {
      gauge.style.setProperty("--shown", values[seat] ?? "");
      gauge.querySelector("b").firstChild.data = values[seat] ?? conditionIn(gauge);
    });
  }

  document.addEventListener(
    "stream:table",
    () => {
      beforeUpdate = gauges().map(conditionIn);
    },
    true,
  );
  new MutationObserver(() => show("acting" in box.dataset ? beforeUpdate : [])).observe(box, {
    attributeFilter: ["data-acting"],
  });
  document.addEventListener("stage:blow", ({ detail: { seat, damage } }) => {
    show(shown.map((value, each) => (each === seat ? Math.max(value - damage, 0) : value)));
  });
})();
