// Lays the cards of a pack that has just been opened in a pile, face down, to be turned one at a time.
// With reduced motion they are still turned one by one, but at once. A page that is come back to shows all five.

if (performance.getEntriesByType("navigation")[0]?.type === "navigate") {
  document.documentElement.classList.add("turning");
  addEventListener("DOMContentLoaded", () => {
    const pulls = [...document.querySelectorAll(".pull")];
    const turnButton = document.querySelector("[data-turn]");
    const showAllButton = document.querySelector("[data-show-all]");
    const isTurning = () => document.documentElement.classList.contains("turning");
    let turned = 0;

    const showAll = () => {
      document.documentElement.classList.remove("turning");
      for (const pull of pulls) pull.inert = false;
      document.querySelector(".opening-after .button").focus({ preventScroll: true });
    };

    const turnNext = () => {
      if (turned === pulls.length) return showAll();
      pulls[turned - 1]?.classList.add("is-gone");
      const pull = pulls[turned++];
      pull.classList.add("is-turned");
      document.querySelector("[data-turned]").textContent = pull.querySelector(".pull-news").textContent;
      turnButton.textContent = turnButton.dataset[turned === pulls.length ? "last" : "next"];
      showAllButton.hidden = turned === pulls.length;
    };

    for (const pull of pulls) pull.inert = true;
    turnButton.addEventListener("click", turnNext);
    document.querySelector(".pulls").addEventListener("click", () => isTurning() && turnNext());
    showAllButton.addEventListener("click", showAll);
  });
}
