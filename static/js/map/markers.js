// What moves or follows the pointer is an element over the canvas, so that CSS animates it and no tile is repainted.
import { element } from "../dom.js";
import { radiusOf } from "./galaxy.js";

const FLASH_MS = 2400;
const MOST_FLASHES = 40;
const REST_MS = 400;
const REACH = 100;

export class Markers {
  #shown = new Map();
  #view;
  #rest;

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

  /** Keeps up with the camera. Battles stop pulsing while it moves, as dozens of animations would slow a pan. */
  follow() {
    if (this.#view === this.camera.view) return;
    this.#view = this.camera.view;
    this.layer.classList.add("is-moving");
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => {
      for (const [marker, mark] of this.#shown) this.#place(marker, mark);
      this.layer.classList.remove("is-moving");
    }, REST_MS);
    for (const [marker, mark] of this.#shown) if (mark.kind !== "battle") this.#place(marker, mark);
  }

  #add(kind, planet) {
    const marker = element("div", { class: `marker marker--${kind}`, "data-planet-id": planet.id });
    const mark = { kind, planet };
    this.#shown.set(marker, mark);
    this.#place(marker, mark);
    return this.layer.appendChild(marker);
  }

  #remove(marker) {
    marker.remove();
    this.#shown.delete(marker);
  }

  // A marker out of sight is hidden, since its animation would still cost every frame.
  #place(marker, mark) {
    const { x, y } = this.camera.placeOf(mark.planet);
    const hidden = x < -REACH || y < -REACH || x > innerWidth + REACH || y > innerHeight + REACH;
    if (hidden !== marker.hidden) marker.hidden = hidden;
    if (hidden) return;
    marker.style.setProperty("translate", `${Math.round(x)}px ${Math.round(y)}px`);
    if (mark.scale === this.camera.view.k) return;
    mark.scale = this.camera.view.k;
    marker.style.setProperty("--radius", `${radiusOf(mark.planet, mark.scale)}px`);
  }
}
