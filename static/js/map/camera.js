// Pan, zoom and pinch. `view` is d3's transform: `k` pixels to the galaxy's unit, and the origin at `x`, `y`.
import { reducedMotion } from "../dom.js";

const CLOSEST = 260;
const CLOSEST_OVERVIEW = 130;
const READABLE = 70;
const OVERVIEW_MARGIN = 1.1;
const GLIDE_MS = 450;

export class Camera {
  #canvas;
  #zoom;

  /** `clearArea()` is the part of the canvas that nothing covers, as `{left, top, width, height}`. */
  constructor(canvas, bounds, { clearArea, onMove }) {
    Object.assign(this, { bounds, clearArea, view: d3.zoomIdentity, atOverview: true });
    this.#canvas = d3.select(canvas);
    this.#zoom = d3.zoom().clickDistance(5).interpolate(d3.interpolate);
    this.#zoom.constrain((view) => this.#withGalaxyInSight(view));
    this.#zoom.on("zoom", ({ transform, sourceEvent }) => {
      this.view = transform;
      if (sourceEvent) this.atOverview = false;
      onMove();
    });
    this.#canvas.call(this.#zoom).on("dblclick.zoom", null);
  }

  pointAt(x, y) {
    return { x: this.view.invertX(x), y: this.view.invertY(y) };
  }

  placeOf({ x, y }) {
    return { x: this.view.applyX(x), y: this.view.applyY(y) };
  }

  get centre() {
    return this.pointAt(...this.#middle());
  }

  /** How far the middle of the canvas is from that of the galaxy, on each axis from -1 to 1. */
  offCentre() {
    const { left, top, right, bottom } = this.bounds;
    const share = (value, from, to) => Math.tanh((2 * value - from - to) / (to - from + 1));
    const { clientWidth, clientHeight } = this.#canvas.node();
    const { x, y } = this.pointAt(clientWidth / 2, clientHeight / 2);
    return [share(x, left, right), share(y, top, bottom)];
  }

  overview({ glide = true } = {}) {
    const { left, top, right, bottom } = this.bounds;
    const { width, height } = this.clearArea();
    const fitting = Math.min(width / (right - left + 2 * OVERVIEW_MARGIN), height / (bottom - top + 2 * OVERVIEW_MARGIN));
    const scale = Math.min(CLOSEST_OVERVIEW, Math.max(1, fitting));
    this.#zoom.scaleExtent([scale * 0.6, CLOSEST]);
    this.lookAt({ x: (left + right) / 2, y: (top + bottom) / 2 }, { scale, glide });
    this.atOverview = true;
  }

  lookAt({ x, y }, { scale = Math.max(this.view.k, READABLE), glide = true } = {}) {
    const view = d3.zoomIdentity.translate(...this.#middle()).scale(scale).translate(-x, -y);
    this.#moving(glide).call(this.#zoom.transform, view);
  }

  /** Moves only if the point is hidden, or nearly so. */
  reveal(point) {
    const { left, top, width, height } = this.clearArea();
    const { x, y } = this.placeOf(point);
    const inside = (value, from, size) => Math.abs(value - from - size / 2) < size * 0.45;
    if (!inside(x, left, width) || !inside(y, top, height)) this.lookAt(point, { scale: this.view.k });
  }

  zoomBy(factor) {
    this.#moving(true, GLIDE_MS / 2).call(this.#zoom.scaleBy, factor, this.#middle());
  }

  panBy(dx, dy) {
    this.#moving(false).call(this.#zoom.translateBy, dx / this.view.k, dy / this.view.k);
  }

  #middle() {
    const { left, top, width, height } = this.clearArea();
    return [left + width / 2, top + height / 2];
  }

  #moving(glide, duration = GLIDE_MS) {
    this.atOverview = false;
    return glide && !reducedMotion() ? this.#canvas.transition().duration(duration) : this.#canvas.interrupt();
  }

  #withGalaxyInSight(view) {
    const { left, top, right, bottom } = this.bounds;
    const [x, y] = view.invert(this.#middle());
    return view.translate(x - Math.min(right, Math.max(left, x)), y - Math.min(bottom, Math.max(top, y)));
  }
}
