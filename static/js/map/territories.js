// Each planet claims the space around it, and a clan's territory is where its claims together are the strongest.
import { boundsOf, centreOf, distance, groupBy } from "./galaxy.js";

const CLAIM_RADIUS = 2.3;
const EMPTY_SPACE = 0.42; // The claim that has to be beaten where no other planet is near.
const NEUTRAL_WEIGHT = 0.6;
const LONGEST_BRIDGE = 5;
const CELLS_ACROSS = 480;
const FINEST_CELL = 0.11;

/** Each clan's `{clan, loops, homes}`: its outlines, and its stretches of space, largest first. */
export function territoriesOf(galaxy, control) {
  const grid = new ClaimGrid(galaxy);
  const holdings = groupBy(galaxy.planets, ({ id }) => control.get(id) ?? 0);
  const inner = galaxy.links.filter(({ a, b }) => control.get(a.id) === control.get(b.id));
  const bridges = groupBy(inner.filter(({ a, b }) => distance(a, b) < LONGEST_BRIDGE), ({ a }) => control.get(a.id));
  for (const [clan, planets] of holdings) {
    for (const planet of planets) grid.claim(planet, clan ? 1 : NEUTRAL_WEIGHT, 0.02);
    for (const link of bridges.get(clan) ?? []) for (const step of stepsAlong(link)) grid.claim(step, 1.1, 0.9);
    grid.settle(clan);
  }
  const outlines = groupBy(grid.outlines(), ({ clan }) => clan);
  return [...outlines].map(([clan, loops]) => ({ clan, loops, homes: homesOf(holdings.get(clan), bridges.get(clan) ?? []) }));
}

// Claims along a link join a clan's planets into one shape.
function stepsAlong({ a, b }) {
  const steps = Math.floor(distance(a, b) / 0.9);
  return Array.from({ length: steps }, (_, step) => {
    const share = (step + 1) / (steps + 1);
    return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
  });
}

function homesOf(planets, links) {
  const parents = new Map();
  const root = (planet) => {
    while (parents.has(planet)) planet = parents.get(planet);
    return planet;
  };
  for (const { a, b } of links) if (root(a) !== root(b)) parents.set(root(b), root(a));
  return [...groupBy(planets, root).values()]
    .sort((a, b) => b.length - a.length)
    .map((group) => {
      const centre = centreOf(group);
      // The centre of a crescent lies outside it, so take the planet nearest to it.
      const { x, y } = group.reduce((best, planet) => (distance(planet, centre) < distance(best, centre) ? planet : best));
      return { x, y, planets: group.length };
    });
}

class ClaimGrid {
  #touched = [];

  constructor(galaxy) {
    const { left, top, right, bottom } = boundsOf(galaxy.planets, CLAIM_RADIUS + 1);
    const cell = Math.max(FINEST_CELL, Math.max(right - left, bottom - top) / CELLS_ACROSS);
    Object.assign(this, { left, top, cell, width: Math.ceil((right - left) / cell) + 1 });
    const cells = this.width * (Math.ceil((bottom - top) / cell) + 1);
    this.pending = new Float32Array(cells);
    this.best = new Float32Array(cells).fill(EMPTY_SPACE);
    this.second = new Float32Array(cells);
    this.holder = new Float64Array(cells);
  }

  /** With little `bluntness` the claim is so strong at its centre that a planet always holds its own spot. */
  claim(centre, weight, bluntness) {
    const { cell, width, pending } = this;
    const [x, y, reach] = [(centre.x - this.left) / cell, (centre.y - this.top) / cell, CLAIM_RADIUS / cell];
    for (let row = Math.ceil(y - reach); row < y + reach; row += 1) {
      for (let column = Math.ceil(x - reach); column < x + reach; column += 1) {
        const squared = ((column - x) * (column - x) + (row - y) * (row - y)) * cell * cell;
        const fade = 1 - squared / (CLAIM_RADIUS * CLAIM_RADIUS);
        if (fade <= 0) continue;
        const index = row * width + column;
        if (!pending[index]) this.#touched.push(index);
        pending[index] += (weight * fade * fade) / (squared + bluntness);
      }
    }
  }

  /** Weighs the claims made since the last call, as this clan's, against those before. */
  settle(clan) {
    const { pending, best, second, holder } = this;
    for (const index of this.#touched) {
      second[index] = Math.max(second[index], Math.min(best[index], pending[index]));
      if (pending[index] > best[index]) {
        best[index] = pending[index];
        holder[index] = clan;
      }
      pending[index] = 0;
    }
    this.#touched = [];
  }

  /** Closed outlines of `{x, y, front}`, where `front` means that another clan is on the other side. */
  outlines() {
    const { holder } = this;
    const traced = new Uint8Array(holder.length);
    const loops = [];
    for (let index = 0; index < holder.length; index += 1) {
      if (holder[index] && holder[index + 1] !== holder[index] && !traced[index]) loops.push(this.#trace(index, traced));
    }
    return loops;
  }

  // Walks round the clan's cells, always facing out of them. `traced` marks the cells' east sides.
  #trace(start, traced) {
    const { holder, width } = this;
    const clan = holder[start];
    const steps = [1, width, -1, -width];
    const points = [];
    let [index, facing] = [start, 0];
    do {
      if (facing === 0) traced[index] = 1;
      points.push(this.#crossing(index, index + steps[facing]));
      const along = index + steps[(facing + 1) % 4];
      if (holder[along] !== clan) facing = (facing + 1) % 4;
      else if (holder[along + steps[facing]] !== clan) index = along;
      else [index, facing] = [along + steps[facing], (facing + 3) % 4];
    } while (index !== start || facing !== 0);
    return { clan, points, bounds: boundsOf(points) };
  }

  #crossing(inside, outside) {
    const { best, second, width, cell } = this;
    const [lead, lag] = [best[inside] - second[inside], best[outside] - second[outside]];
    const share = lead / (lead + lag || 1);
    const between = (from, to) => (from + (to - from) * share) * cell;
    return {
      x: this.left + between(inside % width, outside % width),
      y: this.top + between(Math.floor(inside / width), Math.floor(outside / width)),
      front: this.holder[outside] !== 0,
    };
  }
}
