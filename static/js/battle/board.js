// The board: where things stand, lying on a wide screen and upright on a narrow one.
import { sprite } from "../art.js";
import { element } from "../dom.js";
import { ownSide, setting, SIDES, toneOf } from "./cast.js";
import { drawTerrain } from "./terrain.js";
import { KINDS } from "./tokens.js";

const NARROW = matchMedia("(width < 44rem) and (orientation: portrait)");
// Where a lane's road begins and how wide it is, as shares of the lane. Sites stand on the verge before it.
const ROAD = { start: 0.3, size: 0.66 };

export class Board {
  /** By `kind:id`: `{kind, thing, node}`. */
  tokens = new Map();

  constructor(root) {
    this.root = root;
    this.canvas = element("canvas", { class: "board__terrain", "aria-hidden": "true" });
    const layer = (name) => element("div", { class: `board__layer board__${name}`, "aria-hidden": !["lanes", "pieces"].includes(name) && "true" });
    this.layers = Object.fromEntries(["fields", "cover", "reach", "lanes", "pieces", "forecast", "effects"].map((name) => [name, layer(name)]));
    this.area = element("div", { class: "board__area" }, ...Object.values(this.layers));
    this.bases = Object.fromEntries(SIDES.map((side) => [side, this.#base(side)]));
    root.replaceChildren(this.canvas, this.bases.attacker, this.area, this.bases.defender);
    this.#drawFields();
    this.#turn();
    NARROW.addEventListener("change", () => this.#turn());
    new ResizeObserver(() => this.#paintSoon()).observe(this.area);
  }

  #base(side) {
    const symbol = side === "defender" && setting.chickens ? "icon-chicken" : `structure-${side}_base`;
    return element("div", { class: `board__base board__base--${side} ${toneOf(side)}`, "aria-hidden": "true" }, sprite(symbol));
  }

  #drawFields() {
    for (let lane = 0; lane < setting.lanes; lane += 1) {
      for (let field = 0; field < setting.length; field += 1) {
        const side = SIDES.find((candidate) => this.homeField(candidate) === field);
        const half = setting.siege_damage && SIDES.find((candidate) => Math.abs(this.homeField(candidate) - field) < Math.floor(setting.length / 2));
        const cell = element("span", { class: side ? `cell cell--home ${toneOf(side)}` : half ? `cell cell--half ${toneOf(half)}` : "cell" }, side && String(lane + 1));
        this.layers.fields.append(this.place(cell, lane, field));
      }
    }
  }

  // Upright, the player's own base is at the bottom, next to the shop.
  #turn() {
    this.upright = NARROW.matches;
    this.flipped = this.upright && ownSide !== "defender";
    this.root.classList.toggle("board--upright", this.upright);
    this.root.classList.toggle("board--flipped", this.flipped);
    this.root.style.setProperty("--lanes", setting.lanes);
    this.root.style.setProperty("--length", setting.length);
  }

  #paintSoon() {
    clearTimeout(this.painting);
    this.painting = setTimeout(() => this.#paint(), this.painting ? 120 : 0);
  }

  #paint() {
    const { offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height } = this.area;
    if (!width || !height) return;
    const across = (this.upright ? width : height) / setting.lanes;
    const roads = Array.from({ length: setting.lanes }, (_, lane) => {
      const [start, size] = [(lane + ROAD.start) * across, ROAD.size * across];
      return this.upright ? { x: x + start, y, width: size, height } : { x, y: y + start, width, height: size };
    });
    drawTerrain(this.canvas, setting, roads);
  }

  homeField(side) {
    return side === "attacker" ? 0 : setting.length - 1;
  }

  /** Puts a node on a field, or over several from there on. The style sheet turns that into a position. */
  place(node, lane, field, { lanes = 1, fields = 1 } = {}) {
    node.classList.add("placed");
    for (const [name, value] of Object.entries({ lane, field, "span-lanes": lanes, "span-fields": fields })) node.style.setProperty(`--${name}`, value);
    return node;
  }

  /** The middle of a field's road, or of the site beside it, in pixels of the area. */
  point(lane, field, { site = false } = {}) {
    const { offsetWidth: width, offsetHeight: height } = this.area;
    const across = (lane + (site ? 0.2 : 0.58)) / setting.lanes;
    const along = (field + 0.5) / setting.length;
    if (!this.upright) return { x: along * width, y: across * height };
    return { x: across * width, y: (this.flipped ? 1 - along : along) * height };
  }

  find(kind, id) {
    return this.tokens.get(`${kind}:${id}`);
  }

  entryOf(node) {
    return this.tokens.get(node.closest?.(".token")?.dataset.key);
  }

  put(kind, thing) {
    const key = `${kind}:${thing.id}`;
    const look = KINDS[kind].look(thing);
    let entry = this.tokens.get(key);
    if (entry?.look !== look) {
      entry?.node.remove();
      entry = { kind, look, node: KINDS[kind].build(thing) };
      entry.node.dataset.key = key;
      this.tokens.set(key, entry);
    }
    entry.thing = { ...thing };
    KINDS[kind].update(entry.node, thing);
    this.place(entry.node, thing.lane, thing.field);
    if (!entry.node.isConnected) this.layers.pieces.append(entry.node);
    return entry;
  }

  /** Changes some facts of a thing, if it is on the board. */
  change(kind, id, facts) {
    const entry = this.find(kind, id);
    return entry && this.put(kind, { ...entry.thing, ...facts });
  }

  take(kind, id) {
    this.find(kind, id)?.node.remove();
    this.tokens.delete(`${kind}:${id}`);
  }

  /** The fields within a tower's range. */
  towerZone({ lane, field, range }, className) {
    const [firstLane, firstField] = [Math.max(0, lane - range), Math.max(1, field - range)];
    const lanes = Math.min(setting.lanes - 1, lane + range) - firstLane + 1;
    const fields = Math.min(setting.length - 2, field + range) - firstField + 1;
    return this.place(element("span", { class: `${className} ${toneOf("defender")}` }), firstLane, firstField, { lanes, fields });
  }

  show(state) {
    const groups = { structure: state.structures, tower: state.towers, unit: state.pieces };
    const present = new Set(Object.entries(groups).flatMap(([kind, things]) => things.map((thing) => this.put(kind, thing))));
    for (const entry of [...this.tokens.values()]) if (!present.has(entry)) this.take(entry.kind, entry.thing.id);
    this.layers.cover.replaceChildren(...state.towers.map((tower) => this.towerZone(tower, "cover")));
  }
}
