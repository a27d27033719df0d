import { planetImage } from "../../art.js";

const uploads = new Map();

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
    return icon ? this.at(icon) : null;
  }

  at(url) {
    if (!uploads.has(url)) uploads.set(url, Object.assign(new Image(), { onload: this.onLoad, src: url }));
    const image = uploads.get(url);
    return this.#noted(image.complete && image.naturalWidth ? image : null);
  }

  #noted(image) {
    this.complete &&= Boolean(image);
    return image;
  }
}
