// A galaxy while it is edited. Each change makes a new draft, so undoing is going back to the one before.

/**
 * @typedef {{type: string, level: number, site: number | null}} Structure
 * @typedef {{id: number, name: string, x: number, y: number, owner: string, external_map: string, chickens: boolean, structures: Structure[]}} Edited
 * @typedef {Edited & {system: string, moon_of: number | null, biome: string, look: number, sites: number}} Planet
 * @typedef {[number, number]} Link
 * @typedef {{url: string, left: number, top: number, width: number, height: number}} Backdrop
 * @typedef {{planets: Map<number, Planet>, links: Map<string, Link>, backdrop: Backdrop | null}} Draft
 * @typedef {{planets: Edited[], removed: number[], linked: Link[], unlinked: Link[], frame: number[] | null}} Edits
 * @typedef {{name: string, kind: string, limit: number, needsSite: boolean, incomes: number[]}} StructureType
 * @typedef {{id: number, name: string, tag: string, colour: string, emblem: number}} Clan
 * @typedef {{planets: Planet[], links: Link[], clans: Clan[], backdrop: Backdrop | null, mostSites: number, types: Record<string, StructureType>}} Stored
 */

const MOST_UNDONE = 200;

/** @param {Link} link */
const keyOf = ([a, b]) => `${Math.min(a, b)} ${Math.max(a, b)}`;

/**
 * @param {Pick<Stored, "planets" | "links" | "backdrop">} stored
 * @returns {Draft}
 */
export function draftOf({ planets, links, backdrop }) {
  return { planets: new Map(planets.map((planet) => [planet.id, planet])), links: new Map(links.map((link) => [keyOf(link), link])), backdrop };
}

/**
 * Changes a planet, or adds it. New planets have negative ids until they are saved.
 * @param {Draft} draft
 * @param {number} id
 * @param {Partial<Planet>} changes
 * @returns {Draft}
 */
export function withPlanet(draft, id, changes) {
  return { ...draft, planets: new Map(draft.planets).set(id, { ...(draft.planets.get(id) ?? blankPlanet(id)), ...changes }) };
}

/**
 * @param {number} id
 * @returns {Planet}
 */
function blankPlanet(id) {
  const structures = [{ type: "wormhole", level: 1, site: null }];
  return { id, name: "", x: 0, y: 0, owner: "", external_map: "", chickens: false, structures, system: "", moon_of: null, biome: "barren", look: Math.abs(id), sites: 0 };
}

/** @param {Draft} draft */
export const freshId = (draft) => Math.min(0, ...draft.planets.keys()) - 1;

/**
 * Its links go with it, and its moons become planets.
 * @param {Draft} draft
 * @param {number} id
 * @returns {Draft}
 */
export function withoutPlanet(draft, id) {
  const others = [...draft.planets.values()].filter((planet) => planet.id !== id);
  const planets = others.map((planet) => (planet.moon_of === id ? { ...planet, moon_of: null } : planet));
  return draftOf({ planets, links: [...draft.links.values()].filter((link) => !link.includes(id)), backdrop: draft.backdrop });
}

/**
 * @param {Draft} draft
 * @param {Link} link
 */
export const hasLink = (draft, link) => draft.links.has(keyOf(link));

/**
 * Adds the link, or removes it if it is there.
 * @param {Draft} draft
 * @param {Link} link
 * @returns {Draft}
 */
export function withLinkToggled(draft, link) {
  if (link[0] === link[1] || !link.every((end) => draft.planets.has(end))) return draft;
  const links = new Map(draft.links);
  if (!links.delete(keyOf(link))) links.set(keyOf(link), link);
  return { ...draft, links };
}

/**
 * What the server is sent.
 * @param {Draft} stored
 * @param {Draft} draft
 * @returns {Edits}
 */
export function editsBetween(stored, draft) {
  const only = (/** @type {Draft} */ one, /** @type {Draft} */ other) => [...one.links].filter(([key]) => !other.links.has(key)).map(([, link]) => link);
  const changed = [...draft.planets.values()].filter((planet) => planet !== stored.planets.get(planet.id));
  const { backdrop } = draft;
  return {
    planets: changed.map(({ id, name, x, y, owner, external_map, chickens, structures }) => ({ id, name, x, y, owner, external_map, chickens, structures })),
    removed: [...stored.planets.keys()].filter((id) => !draft.planets.has(id)),
    linked: only(draft, stored),
    unlinked: only(stored, draft),
    frame: backdrop && [backdrop.left, backdrop.top, backdrop.width, backdrop.height],
  };
}

/**
 * Takes up the work again after a refused save. Somebody else may have changed what is stored.
 * @param {Draft} stored
 * @param {Edits} edits
 * @returns {Draft}
 */
export function withEdits(stored, edits) {
  let draft = edits.removed.reduce(withoutPlanet, stored);
  for (const planet of edits.planets) draft = withPlanet(draft, planet.id, planet);
  draft = edits.unlinked.filter((link) => hasLink(draft, link)).reduce(withLinkToggled, draft);
  draft = edits.linked.filter((link) => !hasLink(draft, link)).reduce(withLinkToggled, draft);
  const [left, top, width, height] = edits.frame ?? [];
  return { ...draft, backdrop: stored.backdrop && edits.frame && { ...stored.backdrop, left, top, width, height } };
}

/**
 * The structure types for which a planet still has room.
 * @param {Planet} planet
 * @param {Pick<Stored, "types" | "mostSites">} rules
 */
export function buildableOn(planet, { types, mostSites }) {
  const standing = planet.structures.map(({ type }) => types[type]);
  const hasSite = standing.filter(({ needsSite }) => needsSite).length < (planet.sites || mostSites);
  const fits = (/** @type {StructureType} */ type) => standing.filter(({ kind }) => kind === type.kind).length < type.limit && (hasSite || !type.needsSite);
  return Object.keys(types).filter((key) => fits(types[key]));
}

export class History {
  /** @type {Draft[]} */
  #earlier = [];
  /** @type {Draft[]} */
  #undone = [];

  /** @param {Draft} draft */
  constructor(draft) {
    this.draft = draft;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** @param {Draft} draft */
  push(draft) {
    if (draft === this.draft) return;
    this.#earlier = [...this.#earlier.slice(1 - MOST_UNDONE), this.draft];
    this.#undone = [];
    this.draft = draft;
  }

  undo() {
    this.#step(this.#earlier, this.#undone);
  }

  redo() {
    this.#step(this.#undone, this.#earlier);
  }

  /**
   * @param {Draft[]} from
   * @param {Draft[]} to
   */
  #step(from, to) {
    const draft = from.pop();
    if (!draft) return;
    to.push(this.draft);
    this.draft = draft;
  }
}
