// How a draft hangs together, and how fair it is to its factions.

/** @import {Draft, Planet, Stored} from "./draft.js" */

/** @param {Draft} draft */
export function neighboursIn(draft) {
  const neighbours = new Map([...draft.planets.keys()].map((id) => [id, /** @type {number[]} */ ([])]));
  for (const [a, b] of draft.links.values()) {
    neighbours.get(a)?.push(b);
    neighbours.get(b)?.push(a);
  }
  return neighbours;
}

/**
 * How many links each planet is from the nearest of these, nearest first.
 * @param {Map<number, number[]>} neighbours
 * @param {number[]} starts
 */
function hopsFrom(neighbours, starts) {
  const hops = new Map(starts.map((id) => [id, 0]));
  for (const [id, away] of hops) {
    for (const next of neighbours.get(id) ?? []) if (!hops.has(next)) hops.set(next, away + 1);
  }
  return hops;
}

/**
 * The planets that no link joins to the largest group.
 * @param {Draft} draft
 */
export function cutOff(draft) {
  const neighbours = neighboursIn(draft);
  const unseen = new Set(draft.planets.keys());
  const groups = [];
  for (const id of unseen) {
    const group = [...hopsFrom(neighbours, [id]).keys()];
    for (const member of group) unseen.delete(member);
    groups.push(group);
  }
  return groups.sort((a, b) => b.length - a.length).slice(1).flat();
}

/** @param {Planet} planet */
export const hasArtefact = (planet) => planet.structures.some(({ type }) => type === "artefact");

/**
 * @param {Planet} planet
 * @param {Stored["types"]} types
 */
export const incomeOf = (planet, types) => planet.structures.reduce((sum, { type, level }) => sum + (types[type].incomes[level - 1] ?? 0), 0);

/**
 * A row for each faction. A distance is in links, and undefined if there is nothing to reach.
 * @param {Draft} draft
 * @param {Pick<Stored, "clans" | "types">} stored
 */
export function balanceOf(draft, { clans, types }) {
  const neighbours = neighboursIn(draft);
  const planets = [...draft.planets.values()];
  return clans.map((clan) => {
    const own = planets.filter(({ owner }) => owner === clan.name);
    const hops = [...hopsFrom(neighbours, own.map(({ id }) => id))];
    const nearest = (/** @type {(planet: Planet) => boolean} */ wanted) => hops.find(([id]) => wanted(/** @type {Planet} */ (draft.planets.get(id))))?.[1];
    return {
      clan,
      planets: own.length,
      income: own.reduce((sum, planet) => sum + incomeOf(planet, types), 0),
      rival: nearest(({ owner }) => Boolean(owner) && owner !== clan.name),
      artefact: nearest(hasArtefact),
    };
  });
}
