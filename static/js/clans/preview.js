// Shows the clan's banner as its form is filled in.
const form = document.getElementById("clan-form");
const preview = document.getElementById("clan-preview");

function show() {
  const { colour, own_colour: ownColour } = form.elements;
  const chosen = colour.value === "own" ? ownColour.value : colour.value;
  for (const emblem of [...form.querySelectorAll(".emblem"), preview.querySelector(".emblem")]) {
    emblem.setAttribute("color", chosen);
  }
  preview.querySelector(".clan-glow rect").setAttribute("fill", chosen);
  const symbol = form.querySelector("[name=emblem]:checked + svg use");
  if (symbol) preview.querySelector(".emblem use").setAttribute("href", symbol.getAttribute("href"));
  for (const text of preview.querySelectorAll("[data-shows]")) {
    text.textContent = form.elements[text.dataset.shows].value.trim() || text.dataset.empty;
  }
}

form.addEventListener("input", (event) => {
  if (event.target.name === "own_colour") form.elements.colour.value = "own";
  show();
});
