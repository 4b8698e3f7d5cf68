// Keeps the trading game's page from telling what the stage has yet to show.
//
// An update is on the page at once, so that the hand can be played. While the stage acts it, the scoreboard is put back
// as it was and falls with each blow, and trading-suspense.css hides the rest. Touching the hand tells all.

{
  const CORNERS = ["red", "blue"];
  const GAUGES = CORNERS.map((corner) => `condition-gauge-${corner}`);
  const WORDS = ["timekeeper", ...CORNERS.map((corner) => `marks-${corner}`)];
  const region = (id) => document.getElementById(id);
  const conditionOn = (gauge) => Number(gauge.querySelector("b").firstChild.data);
  // Each region as it was before the update, by its id.
  const earlier = new Map();
  // Each gauge that has been put back, with the Condition that it must end on, and each other region with its content.
  const conditions = new Map();
  const contents = new Map();

  function showCondition(gauge, value) {
    gauge.querySelector("b").firstChild.data = value;
    gauge.querySelector(".bar").style.setProperty("--value", value);
  }

  function tellAll() {
    for (const [gauge, value] of conditions) showCondition(gauge, value);
    for (const [element, content] of contents) element.replaceChildren(...content);
    conditions.clear();
    contents.clear();
    delete document.body.dataset.untold;
  }

  function remember(id) {
    tellAll();
    earlier.set(id, region(id).cloneNode(true));
  }

  document.addEventListener("htmx:oobBeforeSwap", ({ detail: { target } }) => {
    if ([...GAUGES, ...WORDS].includes(target.id)) remember(target.id);
  });

  // In a replay, what was on the page came just before only if the step is the next one.
  document.addEventListener("htmx:beforeSwap", ({ detail: { requestConfig, target } }) => {
    if (target.id !== "replay") return;
    earlier.clear();
    if (requestConfig.elt.id === "next") [...GAUGES, ...WORDS].forEach(remember);
  });

  document.addEventListener("stage:start", ({ detail: { kind } }) => {
    tellAll();
    if (kind !== "exchange" && kind !== "ending") return;
    document.body.dataset.untold = CORNERS.join(" ");
    for (const [id, before] of earlier) {
      if (GAUGES.includes(id)) {
        conditions.set(region(id), conditionOn(region(id)));
        showCondition(region(id), conditionOn(before));
      } else {
        contents.set(region(id), [...region(id).childNodes]);
        region(id).replaceChildren(...before.childNodes);
      }
    }
    earlier.clear();
  });

  document.addEventListener("stage:blow", ({ detail: { seat, damage } }) => {
    const gauge = region(GAUGES[seat]);
    if (conditions.has(gauge)) showCondition(gauge, Math.max(conditions.get(gauge), conditionOn(gauge) - damage));
  });

  document.addEventListener("stage:outcome", ({ detail: { seat } }) => {
    const { dataset } = document.body;
    if (dataset.untold) dataset.untold = dataset.untold.replace(CORNERS[seat], "");
  });

  document.addEventListener("stage:done", tellAll);
  document.addEventListener("input", ({ target }) => target.closest("form[data-prompt]") && tellAll());
}
