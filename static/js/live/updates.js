// What a pushed update changes, as functions of plain values.

/**
 * The topics that a page's live regions wait for. A region that names none has the page's.
 * @param {string[]} declared each region's `data-live`
 * @param {string} ofThePage
 * @returns {string[]}
 */
export function topicsOf(declared, ofThePage) {
  return [...new Set(declared.flatMap((topics) => (topics || ofThePage).split(" ")))].filter(Boolean).sort();
}

/**
 * The galaxy with some planets, and perhaps other parts, replaced.
 * @template {{planets: {id: number}[]}} Galaxy
 * @param {Galaxy} galaxy
 * @param {Partial<Galaxy> & Pick<Galaxy, "planets">} changes
 * @returns {Galaxy}
 */
export function withChanges(galaxy, changes) {
  const changed = new Map(changes.planets.map((planet) => [planet.id, planet]));
  return { ...galaxy, ...changes, planets: galaxy.planets.map((planet) => changed.get(planet.id) ?? planet) };
}

/**
 * The newest lines of a feed, each once. Their ids are `event-N`.
 * @template {{id: string}} Line
 * @param {Line[]} lines
 * @param {number} most
 * @returns {Line[]}
 */
export function newestLines(lines, most) {
  const number = (/** @type {Line} */ line) => Number(line.id.replace("event-", ""));
  const distinct = new Map(lines.map((line) => [line.id, line]));
  return [...distinct.values()].sort((a, b) => number(b) - number(a)).slice(0, most);
}

/**
 * A message of the tab's socket. What many tabs share comes as gzip, packed once for all of them.
 * @param {string | ArrayBuffer} data
 * @returns {Promise<any>}
 */
export async function unpack(data) {
  if (typeof data === "string") return JSON.parse(data);
  return new Response(new Response(data).body?.pipeThrough(new DecompressionStream("gzip"))).json();
}
