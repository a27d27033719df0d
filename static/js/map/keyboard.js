// The map without a pointer.
import { distance } from "./galaxy.js";

export const ZOOM_STEP = 1.6;
const PAN_STEP = 80;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The nearest planet that lies roughly that way. */
function planetTowards(galaxy, from, [dx, dy]) {
  const cost = (planet) => {
    const ahead = (planet.x - from.x) * dx + (planet.y - from.y) * dy;
    return ahead > 0 ? distance(planet, from) ** 3 / ahead ** 2 : Infinity;
  };
  return galaxy.planets.reduce((best, planet) => (cost(planet) < cost(best) ? planet : best), from);
}

export function watchKeys({ canvas, searchField, camera, currentGalaxy, selected, onPick }) {
  const nearCentre = () => currentGalaxy().nearest(camera.centre);
  const commands = {
    "+": () => camera.zoomBy(ZOOM_STEP),
    "=": () => camera.zoomBy(ZOOM_STEP),
    "-": () => camera.zoomBy(1 / ZOOM_STEP),
    0: () => camera.overview(),
    "/": () => searchField.focus(),
    Enter: () => onPick(nearCentre()),
  };

  canvas.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || commands[event.key])) return;
    event.preventDefault();
    if (!arrow) commands[event.key]();
    else if (!event.shiftKey) camera.panBy(-arrow[0] * PAN_STEP, -arrow[1] * PAN_STEP);
    else onPick(selected() ? planetTowards(currentGalaxy(), selected(), arrow) : nearCentre());
  });
}
