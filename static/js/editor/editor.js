// The editor's state, and the changes that its pointer, keys and panels ask for.
import { gettext, interpolate, ngettext } from "../i18n.js";
import { neighboursIn } from "./balance.js";
import { editsBetween, freshId, hasLink, History, withLinkToggled, withoutPlanet, withPlanet } from "./draft.js";
import { input, onClick, part } from "./page.js";

/** @import {Draft, Planet} from "./draft.js" */
/** @import {DraftView, Point} from "./view.js" */

const FEWEST_PLANETS = 2;
const NAMED_IN_AN_ISLAND = 5;

export class Editor {
  /** @type {number | undefined} */
  selectedId;
  /** @type {number | undefined} The planet at which a link has been begun. */
  linkFrom;
  /** @type {(() => void)[]} */
  listeners = [];

  /**
   * @param {DraftView} view
   * @param {Draft} stored
   * @param {Draft} draft
   */
  constructor(view, stored, draft) {
    this.view = view;
    this.stored = stored;
    this.history = new History(stored);
    this.history.push(draft);
    onClick("editor-add", () => this.add());
    onClick("editor-undo", () => this.undo());
    onClick("editor-redo", () => this.redo());
    const warn = (/** @type {Event} */ event) => this.draft !== stored && event.preventDefault();
    addEventListener("beforeunload", warn);
    part("editor-save").addEventListener("submit", () => {
      input("id_edits").value = JSON.stringify(editsBetween(stored, this.draft));
      removeEventListener("beforeunload", warn);
    });
  }

  get draft() {
    return this.history.draft;
  }

  get selected() {
    return this.draft.planets.get(this.selectedId ?? NaN);
  }

  /** @param {number} id */
  neighboursOf(id) {
    return (neighboursIn(this.draft).get(id) ?? []).map((other) => /** @type {Planet} */ (this.draft.planets.get(other)));
  }

  /** @param {number} [id] */
  select(id) {
    this.selectedId = id;
    if (id !== undefined) this.view.camera.reveal(this.view.galaxy.byId.get(id));
    this.refresh(this.selected?.name);
  }

  /**
   * Chooses a planet, or ends there the link that was begun.
   * @param {number} [id]
   */
  pick(id) {
    const from = this.linkFrom;
    this.linkFrom = undefined;
    if (from === undefined || id === undefined || from === id) this.select(id);
    else this.toggleLink(from, id);
  }

  beginLink() {
    if (this.linkFrom !== undefined) return this.pick(this.selectedId);
    this.linkFrom = this.selected?.id;
    this.refresh(this.selected && gettext("Now choose the planet at the other end."));
  }

  /**
   * @param {number} a
   * @param {number} b
   */
  toggleLink(a, b) {
    const names = { a: this.draft.planets.get(a)?.name, b: this.draft.planets.get(b)?.name };
    const news = hasLink(this.draft, [a, b]) ? gettext("%(a)s and %(b)s are no longer linked.") : gettext("%(a)s and %(b)s are linked.");
    this.commit(withLinkToggled(this.draft, [a, b]), interpolate(news, names));
  }

  /**
   * Adds a planet that is linked to the nearest. Without a place, it goes beside the chosen one or into the middle.
   * @param {Point} [place]
   */
  add(place = this.#freePlace()) {
    const { galaxy } = this.view;
    const id = freshId(this.draft);
    const nearest = galaxy.nearest({ x: place.x / galaxy.unit, y: place.y / galaxy.unit });
    const name = interpolate(gettext("New planet %(number)s"), { number: -id });
    this.selectedId = id;
    this.commit(withLinkToggled(withPlanet(this.draft, id, { name, x: place.x, y: place.y }), [id, nearest.id]), name);
    this.view.camera.reveal(this.view.galaxy.byId.get(id));
  }

  /** @param {Partial<Planet>} changes */
  change(changes) {
    if (this.selected) this.commit(withPlanet(this.draft, this.selected.id, changes));
  }

  remove() {
    const planet = this.selected;
    if (!planet) return;
    if (this.draft.planets.size <= FEWEST_PLANETS) return this.refresh(gettext("A galaxy needs at least two planets."));
    this.commit(withoutPlanet(this.draft, planet.id), interpolate(gettext("%(name)s is deleted."), { name: planet.name }));
    this.view.canvas.focus({ preventScroll: true });
  }

  undo() {
    this.history.undo();
    this.commit(this.draft);
  }

  redo() {
    this.history.redo();
    this.commit(this.draft);
  }

  /**
   * @param {Draft} draft
   * @param {string} [news]
   */
  commit(draft, news) {
    this.history.push(draft);
    if (!draft.planets.has(this.linkFrom ?? NaN)) this.linkFrom = undefined;
    this.view.show(draft);
    this.refresh(news);
  }

  refresh(news = "") {
    const { islands } = this.view;
    this.view.mark("selected", [this.selectedId]);
    this.view.mark("linking", [this.linkFrom]);
    part("map").classList.toggle("is-linking", this.linkFrom !== undefined);
    part("map-news").textContent = news;
    input("editor-undo").disabled = !this.history.canUndo;
    input("editor-redo").disabled = !this.history.canRedo;
    input("editor-submit").disabled = islands.length > 0;
    const names = islands.slice(0, NAMED_IN_AN_ISLAND).map((id) => this.draft.planets.get(id)?.name);
    const sentence = ngettext(
      "%(count)s planet is cut off from the rest: %(names)s. Link it before you save.",
      "%(count)s planets are cut off from the rest, among them %(names)s. Link them before you save.",
      islands.length,
    );
    part("editor-islands").textContent = islands.length ? interpolate(sentence, { count: islands.length, names: names.join(", ") }) : "";
    part("editor-islands").hidden = !islands.length;
    for (const listener of this.listeners) listener();
  }

  /** The first spot on a spiral that is not on top of a planet. */
  #freePlace() {
    const { galaxy, camera } = this.view;
    const middle = galaxy.byId.get(this.selectedId) ?? camera.centre;
    for (let step = 0; ; step += 1) {
      const reach = 0.5 * Math.sqrt(step);
      const spot = { x: middle.x + reach * Math.cos(step * 2.4), y: middle.y + reach * Math.sin(step * 2.4) };
      const nearest = galaxy.nearest(spot);
      if (Math.hypot(nearest.x - spot.x, nearest.y - spot.y) > 0.8) return { x: spot.x * galaxy.unit, y: spot.y * galaxy.unit };
    }
  }
}
