// With every slot taken, choosing another perk gives up the one chosen longest ago.
const group = document.querySelector("[data-slots]");
let chosen = [...group.querySelectorAll("input:checked")];

group.addEventListener("change", ({ target }) => {
  chosen = chosen.filter((box) => box !== target);
  if (target.checked) chosen.push(target);
  while (chosen.length > Number(group.dataset.slots)) chosen.shift().checked = false;
});
