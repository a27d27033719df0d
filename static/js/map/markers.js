// What moves or follows the pointer is an element over the canvas, so that CSS animates it and no tile is repainted.
import { element } from "../dom.js";
import { radiusOf } from "./galaxy.js";

const FLASH_MS = 2400;
const MOST_FLASHES = 40;

export class Markers {
  #shown = new Map();

  constructor(layer, camera) {
    Object.assign(this, { layer, camera });
  }

  /** Marks exactly these planets with a kind of marker. Those that stay keep their animation. */
  set(kind, planets) {
    const wanted = new Set(planets.filter(Boolean).map(({ id }) => id));
    for (const [marker, mark] of this.#shown) {
      if (mark.kind === kind && !wanted.delete(mark.planet.id)) this.#remove(marker);
    }
    for (const planet of planets) if (wanted.has(planet?.id)) this.#add(kind, planet);
  }

  flash(planets, colourOf) {
    const room = MOST_FLASHES - this.layer.querySelectorAll(".marker--flash").length;
    for (const planet of planets.slice(0, room)) {
      const marker = this.#add("flash", planet);
      marker.style.setProperty("color", colourOf(planet));
      setTimeout(() => this.#remove(marker), FLASH_MS);
    }
  }

  follow() {
    for (const [marker, { planet }] of this.#shown) this.#place(marker, planet);
  }

  #add(kind, planet) {
    const marker = element("div", { class: `marker marker--${kind}`, "data-planet-id": planet.id });
    this.#shown.set(marker, { kind, planet });
    this.#place(marker, planet);
    return this.layer.appendChild(marker);
  }

  #remove(marker) {
    marker.remove();
    this.#shown.delete(marker);
  }

  #place(marker, planet) {
    const { x, y } = this.camera.placeOf(planet);
    marker.style.setProperty("translate", `${x}px ${y}px`);
    marker.style.setProperty("--radius", `${radiusOf(planet, this.camera.view.k)}px`);
  }
}
