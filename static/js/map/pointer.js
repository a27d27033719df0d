// Hovering over and clicking on planets.
import { element } from "../dom.js";
import { formatNumber, gettext, interpolate, ngettext } from "../i18n.js";
import { clanMark } from "./clans.js";
import { distance, radiusOf } from "./galaxy.js";

// In pixels beyond the planet's edge.
const LEEWAY = { mouse: 10, touch: 22 };
const TIP_GAP = 14;

function factsOf({ artefact, chickens, battle, orbit, defence }) {
  const ships = orbit.reduce((sum, fleet) => sum + fleet.ships, 0);
  return [
    battle && gettext("Battle running"),
    artefact && gettext("Artefact world"),
    chickens && gettext("Chickens"),
    ships && interpolate(ngettext("%(ships)s ship in orbit", "%(ships)s ships in orbit", ships), { ships: formatNumber(ships) }),
    defence && interpolate(gettext("Defence %(defence)s"), { defence: formatNumber(defence) }),
  ].filter(Boolean);
}

export function watchPointer({ canvas, tip, camera, markers, currentScene, onPick }) {
  let hovered;

  function planetUnder({ offsetX, offsetY, pointerType }) {
    const point = camera.pointAt(offsetX, offsetY);
    const planet = currentScene().galaxy.nearest(point);
    const scale = camera.view.k;
    return distance(planet, point) * scale < radiusOf(planet, scale) + (LEEWAY[pointerType] ?? LEEWAY.touch) ? planet : undefined;
  }

  function hover(planet) {
    if (planet === hovered) return;
    hovered = planet;
    markers.set("hover", [planet]);
    canvas.classList.toggle("is-on-planet", Boolean(planet));
    tip.hidden = !planet;
    if (!planet) return;
    const scene = currentScene();
    const facts = scene.past ? [] : factsOf(planet);
    tip.replaceChildren(element("strong", {}, planet.name), clanMark(scene.clanOf(planet)), ...facts.map((fact) => element("span", { class: "muted" }, fact)));
    const { x, y } = camera.placeOf(planet);
    const away = radiusOf(planet, camera.view.k) + TIP_GAP;
    const left = x + away + tip.offsetWidth < canvas.clientWidth ? x + away : x - away - tip.offsetWidth;
    tip.style.setProperty("translate", `${Math.round(left)}px ${Math.round(Math.max(0, y - tip.offsetHeight / 2))}px`);
  }

  canvas.addEventListener("pointermove", (event) => hover(event.pointerType === "mouse" && !event.buttons ? planetUnder(event) : undefined));
  canvas.addEventListener("click", (event) => onPick(planetUnder(event)));
  for (const type of ["pointerleave", "pointerdown", "wheel", "keydown"]) canvas.addEventListener(type, () => hover(), { capture: true, passive: true });
}
