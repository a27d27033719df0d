import { planetImage } from "../../art.js";

const icons = new Map();

/** Hands out the pictures that have arrived, and fetches the others, calling `onLoad` for each. */
export class Pictures {
  complete = true;

  constructor(onLoad) {
    this.onLoad = onLoad;
  }

  ofPlanet(planet, pixels) {
    return this.#noted(planetImage(planet, pixels, this.onLoad));
  }

  ofClan({ icon }) {
    if (!icon) return null;
    if (!icons.has(icon)) icons.set(icon, Object.assign(new Image(), { onload: this.onLoad, src: icon }));
    const image = icons.get(icon);
    return this.#noted(image.complete && image.naturalWidth ? image : null);
  }

  #noted(image) {
    this.complete &&= Boolean(image);
    return image;
  }
}
