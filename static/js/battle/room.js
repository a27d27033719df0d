// Tells the styles how much of the first screen the bars above the battle take: the guide, a result, a message.

/** @param {HTMLElement} battle */
export function leaveRoomAbove(battle) {
  const measure = () => battle.style.setProperty("--above", `${battle.getBoundingClientRect().top + scrollY}px`);
  // A frame later, since the board's new height changes the size that is observed.
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  for (const part of document.querySelectorAll(".viewport, .viewport > *")) observer.observe(part);
  measure();
}
