// The API's galaxy, arranged for drawing. The unit of length is the usual distance between neighbouring planets.
const MOON_SIZE = 0.62;
const ARTEFACT_SIZE = 1.15;
// Keeps the territories' grid small when a file puts its planets in a few tight heaps.
const MOST_UNITS_ACROSS = 170;

export const byId = (rows) => new Map(rows.map((row) => [row.id, row]));
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export function boundsOf(points, margin = 0) {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    bounds.left = Math.min(bounds.left, x - margin);
    bounds.top = Math.min(bounds.top, y - margin);
    bounds.right = Math.max(bounds.right, x + margin);
    bounds.bottom = Math.max(bounds.bottom, y + margin);
  }
  return bounds;
}

export const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export function centreOf(points) {
  const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y") };
}

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

export class Galaxy {
  #mesh;

  constructor(answer) {
    this.#mesh = d3.Delaunay.from(answer.planets, ({ x }) => x, ({ y }) => y);
    const gaps = answer.planets.map((planet, index) => {
      const neighbours = [...this.#mesh.neighbors(index)].filter((other) => other >= 0);
      return Math.min(...neighbours.map((other) => distance(planet, answer.planets[other])));
    });
    const { left, top, right, bottom } = boundsOf(answer.planets);
    const median = gaps.filter(Number.isFinite).sort((a, b) => a - b)[gaps.length >> 1] ?? 0;
    this.unit = answer.unit ?? (Math.max(median, Math.max(right - left, bottom - top) / MOST_UNITS_ACROSS) || 1);

    this.season = answer.season;
    this.backdrop = answer.backdrop;
    this.clans = byId(answer.clans);
    this.players = byId(answer.players);
    this.planets = answer.planets.map((planet, index) => ({
      ...planet,
      x: planet.x / this.unit,
      y: planet.y / this.unit,
      is_moon: planet.moon_of !== null,
      size: sizeOf(planet, gaps[index] / this.unit),
    }));
    this.byId = byId(this.planets);
    this.bounds = boundsOf(this.planets);
    this.links = answer.links.map(({ a, b, strength }) => {
      const ends = [this.byId.get(a), this.byId.get(b)];
      return { a: ends[0], b: ends[1], strength, bounds: boundsOf(ends) };
    });
    this.suns = [...groupBy(this.planets, ({ system }) => system)]
      .filter(([system, bodies]) => system && bodies.length > 2)
      .map(([, bodies]) => ({ ...centreOf(bodies), look: bodies[0].look }))
      .filter((sun) => distance(sun, this.nearest(sun)) > 0.5);
  }

  nearest({ x, y }) {
    return this.planets[this.#mesh.find(x * this.unit, y * this.unit)];
  }
}

function sizeOf(planet, gap) {
  const kind = planet.artefact ? ARTEFACT_SIZE : planet.moon_of === null ? 0.92 + (planet.look % 5) * 0.04 : MOON_SIZE;
  return Math.min(kind, Math.max(0.5, gap / 0.6));
}

/** In pixels, at a scale of so many pixels to the unit. Planets grow more slowly than the space between them. */
export const radiusOf = (planet, scale) => Math.max(1.1, 0.39 * scale ** 0.87 * planet.size);
