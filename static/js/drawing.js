// Redraws the card and every choice on the "Your drawing" page as a part of the look is picked.

const form = document.querySelector(".drawing-form");
const [discipline] = form.dataset.likeness.split("-");

// A drawing's file is named for the discipline and then each part, in the order of the form.
function draw(use, look) {
  const name = [discipline, ...Object.values(look)].join("-");
  use.setAttribute("href", use.getAttribute("href").replace(/[^/]+(?=\.svg)/, name));
}

form.addEventListener("change", () => {
  const picked = [...form.querySelectorAll(":checked")];
  const look = Object.fromEntries(picked.map((input) => [input.name, input.value]));
  draw(form.querySelector(".drawing-preview use"), look);
  for (const input of form.querySelectorAll("[type=radio]")) {
    draw(input.closest("label").querySelector("use"), { ...look, [input.name]: input.value });
  }
});
