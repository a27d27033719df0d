// The scene is painted once into square bitmaps, so that a frame of panning only copies a few, however large the galaxy.
const SIDE = 384;
const SPARE_TILES = 40;

/** The tiles of one scene at one scale. */
export class Tiles {
  #painted = new Map();
  /** Whether the last frame had all its pictures. */
  complete = false;

  constructor(scene, scale, onLoad) {
    Object.assign(this, { scene, scale, onLoad, density: devicePixelRatio });
  }

  /** Says that a picture has arrived, for which some tiles may have waited. */
  picturesChanged() {
    for (const tile of this.#painted.values()) tile.stale = !tile.complete;
  }

  /** Covers the canvas as the camera sees it, stretching tiles of another scale. Returns whether none was left stale. */
  draw(context, camera) {
    const { width, height } = context.canvas;
    const side = (SIDE * camera.k) / this.scale;
    const [left, top] = [Math.round(camera.x * this.density), Math.round(camera.y * this.density)];
    const edge = (origin, index) => Math.round(origin + index * side);
    let [shown, stale] = [0, 0];
    this.complete = true;
    for (let row = Math.floor(-top / side); edge(top, row) < height; row += 1) {
      for (let column = Math.floor(-left / side); edge(left, column) < width; column += 1) {
        const [x, y] = [edge(left, column), edge(top, row)];
        // One stale tile a frame is painted again, so that arriving pictures never stall a pan.
        const key = `${column} ${row}`;
        if (this.#painted.get(key)?.stale && (stale += 1) === 1) this.#painted.delete(key);
        const tile = this.#tile(key, column, row);
        this.complete &&= tile.complete;
        context.drawImage(tile.canvas, x, y, edge(left, column + 1) - x, edge(top, row + 1) - y);
        shown += 1;
      }
    }
    for (const key of [...this.#painted.keys()].slice(0, -(shown + SPARE_TILES))) this.#painted.delete(key);
    return stale <= 1;
  }

  // The map's order is that of last use.
  #tile(key, column, row) {
    const tile = this.#painted.get(key) ?? this.#paint(column, row);
    this.#painted.delete(key);
    this.#painted.set(key, tile);
    return tile;
  }

  #paint(column, row) {
    const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
    const context = canvas.getContext("2d");
    const side = SIDE / this.density;
    const area = { left: column * side, top: row * side, right: (column + 1) * side, bottom: (row + 1) * side };
    context.setTransform(this.density, 0, 0, this.density, -column * SIDE, -row * SIDE);
    return { canvas, complete: this.scene.paint(context, area, this.scale, this.onLoad) };
  }
}
