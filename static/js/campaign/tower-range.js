// Shows on the lane map what a tower would cover from the chosen site: the last tower that was pointed at or focused.
let range = null;

function paint() {
  const site = document.querySelector("input[name=site]:checked")?.closest("[data-lane]").dataset;
  for (const cell of document.querySelectorAll(".lane-map [data-lane]")) {
    const { lane, field } = cell.dataset;
    const covered = site && range !== null && Math.max(Math.abs(lane - site.lane), Math.abs(field - site.field)) <= range;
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
