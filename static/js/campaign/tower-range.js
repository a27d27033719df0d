// Shows on the lane map what a tower would cover from the chosen site: the last tower that was pointed at or focused.
let range = null;

function paint() {
  const site = document.querySelector("input[name=site]:checked")?.value;
  for (const cell of document.querySelectorAll(".lane-map [data-lane]")) {
    const covered = site && range !== null && Number(cell.dataset.distances.split(" ")[site]) <= range;
    cell.classList.toggle("is-previewed", Boolean(covered));
  }
}

function follow({ target }) {
  const offer = target.closest?.(".offers > li");
  if (!offer) return;
  range = offer.dataset.range ? Number(offer.dataset.range) : null;
  paint();
}

document.addEventListener("pointerover", follow);
document.addEventListener("focusin", follow);
document.addEventListener("change", paint);
document.addEventListener("planetwars:refreshed", paint);
