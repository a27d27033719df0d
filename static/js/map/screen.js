// Puts the scene on the canvas, at most once a frame.
import { reducedMotion } from "../dom.js";
import { paintSky } from "./paint/space.js";
import { Tiles } from "./tiles.js";

// While zooming, tiles are stretched up to this factor; they are painted afresh when the zoom rests.
const MOST_STRETCH = 1.5;
const REST_MS = 120;
const PICTURES_MS = 300;
// The sky slides a little with the map, which gives depth. Its margin in map.css is as wide as this.
const SKY_DRIFT = 40;

export class Screen {
  #frame;
  #rest;
  #pictures;
  #tiles;

  constructor({ canvas, sky, camera, onDrawn }) {
    Object.assign(this, { canvas, sky, camera, onDrawn });
  }

  show(scene) {
    this.scene = scene;
    this.#repaint();
  }

  resize() {
    const { canvas } = this;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    paintSky(this.sky, this.scene.galaxy.season);
    this.#repaint();
  }

  redraw() {
    this.#frame ??= requestAnimationFrame(() => this.#draw());
  }

  #repaint() {
    this.#tiles = undefined;
    this.redraw();
  }

  #pictureArrived = () => {
    this.#pictures ??= setTimeout(() => {
      this.#pictures = undefined;
      this.#tiles?.picturesChanged();
      this.redraw();
    }, PICTURES_MS);
  };

  #draw() {
    this.#frame = undefined;
    const { view } = this.camera;
    const stretch = view.k / this.#tiles?.scale;
    if (!(stretch < MOST_STRETCH && stretch > 1 / MOST_STRETCH)) this.#tiles = new Tiles(this.scene, view.k, this.#pictureArrived);
    clearTimeout(this.#rest);
    if (this.#tiles.scale !== view.k) this.#rest = setTimeout(() => this.#repaint(), REST_MS);

    const context = this.canvas.getContext("2d");
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    if (!this.#tiles.draw(context, view)) this.redraw();
    if (!reducedMotion()) {
      const drift = this.camera.offCentre().map((share) => `${Math.round(-SKY_DRIFT * share)}px`);
      this.sky.style.setProperty("translate", drift.join(" "));
    }
    this.onDrawn(this.scene, this.#tiles.complete && this.#tiles.scale === view.k);
  }
}
