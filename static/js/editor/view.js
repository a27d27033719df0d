// Shows a draft with the players' own map, and its figures beneath.
import { element } from "../dom.js";
import { formatNumber, interpolate, ngettext } from "../i18n.js";
import { Camera } from "../map/camera.js";
import { clanMark } from "../map/clans.js";
import { boundsOf, distance, Galaxy, radiusOf } from "../map/galaxy.js";
import { ZOOM_STEP } from "../map/keyboard.js";
import { Markers } from "../map/markers.js";
import { Scene } from "../map/scene.js";
import { Screen } from "../map/screen.js";
import { balanceOf, cutOff, hasArtefact, incomeOf } from "./balance.js";
import { onClick, part } from "./page.js";

/** @import {Draft, Stored} from "./draft.js" */
/** @typedef {{x: number, y: number}} Point */

const LINK_STRENGTH = 0.3;
const LEEWAY_PIXELS = 10;
const MOST_ISLAND_MARKS = 200;

export class DraftView {
  /** @type {any} map/galaxy.js has no types. */
  galaxy;
  /** @type {any} */
  #dust;
  /** @type {number[]} */
  islands = [];

  /**
   * @param {Stored} stored
   * @param {Draft} draft
   */
  constructor(stored, draft) {
    this.stored = stored;
    this.canvas = part("map-canvas");
    const clearArea = () => {
      const top = document.querySelector(".draft-map .map__toolbar")?.clientHeight ?? 0;
      return { left: 0, top, width: this.canvas.clientWidth, height: this.canvas.clientHeight - top };
    };
    /** @type {any} */
    this.camera = new Camera(this.canvas, undefined, { clearArea, onMove: () => this.screen.redraw() });
    this.markers = new Markers(part("map-markers"), this.camera);
    const onDrawn = (/** @type {unknown} */ _scene, /** @type {boolean} */ complete) => {
      this.markers.follow();
      part("map").toggleAttribute("data-complete", complete);
    };
    this.screen = new Screen({ canvas: this.canvas, sky: part("map-sky"), camera: this.camera, onDrawn });
    this.show(draft);
    new ResizeObserver(() => {
      if (!this.canvas.clientWidth) return;
      this.screen.resize();
      if (this.camera.atOverview) this.camera.overview({ glide: false });
    }).observe(this.canvas);
    onClick("map-zoom-in", () => this.camera.zoomBy(ZOOM_STEP));
    onClick("map-zoom-out", () => this.camera.zoomBy(1 / ZOOM_STEP));
    onClick("map-overview", () => this.camera.overview());
  }

  /** @param {Draft} draft */
  show(draft) {
    // The unit stays what it was, or the whole map would jump with each change.
    const galaxy = (this.galaxy = new Galaxy({ ...this.#asAnswer(draft), unit: this.galaxy?.unit }));
    const { left, top, width, height } = draft.backdrop ?? {};
    const corners = draft.backdrop ? [[left, top], [Number(left) + Number(width), Number(top) + Number(height)]] : [];
    this.camera.bounds = boundsOf([...galaxy.planets, ...corners.map(([x, y]) => ({ x: Number(x) / galaxy.unit, y: Number(y) / galaxy.unit }))]);
    const scene = new Scene({ galaxy, outlook: undefined, layer: "control", past: undefined }, { dust: this.#dust });
    this.#dust = scene.dust;
    this.screen.show(scene);
    this.islands = cutOff(draft);
    this.mark("island", this.islands.slice(0, MOST_ISLAND_MARKS));
    this.#showFigures(draft);
  }

  /**
   * @param {string} kind
   * @param {(number | undefined)[]} ids
   */
  mark(kind, ids) {
    this.markers.set(kind, []);
    this.markers.set(kind, ids.map((id) => this.galaxy.byId.get(id)));
  }

  /**
   * Where a pointer is, in the draft's coordinates, and the planet there, if any.
   * @param {MouseEvent} event
   * @returns {Point & {id: number | undefined}}
   */
  under(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const point = this.camera.pointAt(event.clientX - left, event.clientY - top);
    const [planet, scale] = [this.galaxy.nearest(point), this.camera.view.k];
    const hit = distance(planet, point) * scale < radiusOf(planet, scale) + LEEWAY_PIXELS;
    return { x: point.x * this.galaxy.unit, y: point.y * this.galaxy.unit, id: hit ? planet.id : undefined };
  }

  /**
   * Outlines a planet in flight, and its links. Painting the whole map for each step of a drag would lag.
   * @param {Point} [point]
   * @param {Point[]} [ends]
   */
  showPull(point, ends = []) {
    const place = (/** @type {Point} */ { x, y }) => Object.values(this.camera.placeOf({ x: x / this.galaxy.unit, y: y / this.galaxy.unit })).join(" ");
    const path = point ? `M${place(point)}m-12 0a12 12 0 1 0 24 0a12 12 0 1 0-24 0${ends.map((end) => `M${place(point)}L${place(end)}`).join("")}` : "";
    part("map-pull").firstElementChild?.setAttribute("d", path);
  }

  /** @param {Draft} draft */
  #asAnswer(draft) {
    const { clans, types } = this.stored;
    const clanIds = new Map(clans.map(({ id, name }) => [name, id]));
    const planets = [...draft.planets.values()].map((planet) => ({
      ...planet,
      clan: clanIds.get(planet.owner) ?? null,
      owner: null,
      artefact: hasArtefact(planet),
      income: incomeOf(planet, types),
      orbit: [],
      leaders: [],
    }));
    const links = [...draft.links.values()].map(([a, b]) => ({ a, b, strength: LINK_STRENGTH }));
    return { season: 1, planets, links, clans, players: [], backdrop: draft.backdrop };
  }

  /** @param {Draft} draft */
  #showFigures(draft) {
    const [planets, links] = [draft.planets.size, draft.links.size];
    const artefacts = [...draft.planets.values()].filter(hasArtefact).length;
    const withArtefacts = "artefact" in this.stored.types;
    const counts = [
      interpolate(ngettext("%(count)s planet", "%(count)s planets", planets), { count: formatNumber(planets) }),
      interpolate(ngettext("%(count)s link", "%(count)s links", links), { count: formatNumber(links) }),
      withArtefacts && interpolate(ngettext("%(count)s artefact", "%(count)s artefacts", artefacts), { count: formatNumber(artefacts) }),
    ];
    part("draft-counts").textContent = counts.filter(Boolean).join(" · ");
    const rows = balanceOf(draft, this.stored).map(({ clan, planets, income, rival, artefact }) => {
      const figures = [planets, income, rival, ...(withArtefacts ? [artefact] : [])];
      const cells = figures.map((figure) => element("td", {}, figure === undefined ? "–" : formatNumber(figure)));
      return element("tr", {}, element("th", { scope: "row" }, clanMark(clan)), ...cells);
    });
    part("draft-balance").hidden = !rows.length;
    part("draft-balance").querySelector("tbody")?.replaceChildren(...rows);
  }
}
