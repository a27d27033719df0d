// Chooses the labels for one scale. Each takes the first free spot near its planet, or is left out, so none overlap.
// The whole galaxy is laid out at once, which keeps labels still while the map is panned.
import { formatNumber } from "../i18n.js";
import { distance, overlap, radiusOf } from "./galaxy.js";
import { closeUpNote } from "./layers.js";
import { palette } from "./palette.js";
import { measure, STYLES } from "./paint/labels.js";

// The scales, in pixels between neighbouring planets, from which each detail shows.
const FROM = { badges: 13, heldNames: 26, names: 32, moonNames: 42, closeUp: 105 };
const CLAN_NAMES_UNTIL = 80;
const BUCKET = 64;
const AIR = 1.5;

const ROUND_A_PLANET = [[0, 1], [0, -1], [1, 0], [-1, 0], [0.7, 0.7], [-0.7, 0.7], [0.7, -0.7], [-0.7, -0.7]];
const ON_A_SHOULDER = [[0.8, -0.6], [-0.8, -0.6], [1, 0], [-1, 0], [0, -1], [0.8, 0.6], [-0.8, 0.6], [0, 1]];
// Evenly spread spots from the middle outwards, by the golden angle.
const SPIRAL = Array.from({ length: 150 }, (_, step) => [Math.cos, Math.sin].map((part) => part(step * 2.4) * Math.sqrt(step / 120)));

class Space {
  #buckets = new Map();

  #bucketsUnder({ left, top, right, bottom }) {
    const found = [];
    for (let column = Math.floor(left / BUCKET); column <= right / BUCKET; column += 1) {
      for (let row = Math.floor(top / BUCKET); row <= bottom / BUCKET; row += 1) {
        const key = column * 65536 + row;
        if (!this.#buckets.has(key)) this.#buckets.set(key, []);
        found.push(this.#buckets.get(key));
      }
    }
    return found;
  }

  take(box) {
    for (const bucket of this.#bucketsUnder(box)) bucket.push(box);
  }

  /** A label may touch the corners of its own planet's box. */
  isFree(box, planet) {
    return this.#bucketsUnder(box).every((bucket) => bucket.every((other) => (planet && other.planet === planet) || !overlap(box, other)));
  }
}

function boxAt(x, y, { width, height }) {
  return { left: x - width / 2 - AIR, top: y - height / 2 - AIR, right: x + width / 2 + AIR, bottom: y + height / 2 + AIR };
}

export function layOutLabels(scene, scale) {
  const { galaxy, looks, clanOf, past } = scene;
  const space = new Space();
  const labels = [];
  const clearance = (planet) => {
    const radius = radiusOf(planet, scale);
    const orbit = !past && (planet.battle || planet.orbit.length) ? radius * 1.3 + 9 : 0;
    return Math.max(orbit, radius * (planet.artefact ? 1.5 : 1.1) + 3);
  };

  function place(label, spots, planet) {
    const box = spots.map(([x, y]) => boxAt(x, y, label)).find((spot) => space.isFree(spot, planet));
    if (!box) return false;
    space.take(box);
    return labels.push({ ...label, box });
  }

  function attach(planet, style, lines, directions) {
    const label = measure(style, lines);
    const away = clearance(planet);
    const offset = (towards, size) => towards * away + (Math.sign(towards) * size) / 2;
    const spots = directions.map(([dx, dy]) => [planet.x * scale + offset(dx, label.width), planet.y * scale + offset(dy, label.height)]);
    return place(label, spots, planet);
  }

  function placeBadges(planet) {
    const fleets = planet.orbit.slice(0, 3).flatMap(({ clan, ships }) => {
      const owner = galaxy.clans.get(clan);
      return [{ clan: owner }, { text: formatNumber(ships), colour: owner.colour }];
    });
    const runs = [
      ...(planet.battle ? [{ symbol: "icon-battle", colour: palette.attacker }] : []),
      ...(planet.chickens ? [{ symbol: "icon-chicken", colour: palette.chicken }] : []),
      ...(fleets.length ? [{ symbol: "icon-ship", colour: palette.ships }, ...fleets] : []),
    ];
    if (runs.length && (scale >= FROM.heldNames || planet.battle || fleets.length)) attach(planet, STYLES.badge, [runs], ON_A_SHOULDER);
  }

  function placeName(planet) {
    const [clan, look] = [clanOf(planet), looks.get(planet.id)];
    const colour = planet.artefact ? palette.credits : palette[look.dim || !(clan || look.bright) ? "text-muted" : "text"];
    const name = [...(clan ? [{ clan }] : []), { text: planet.name, colour }];
    const note = look.note ?? (scale >= FROM.closeUp && !past ? closeUpNote(planet, galaxy) : []);
    const style = scale >= FROM.closeUp ? STYLES.close : STYLES.name;
    const choices = !note.length ? [[name]] : [[name, note], look.note ? [note] : [name]];
    choices.some((lines) => attach(planet, style, lines, ROUND_A_PLANET));
  }

  function placeClan(clan, home, largest) {
    const across = Math.sqrt(home.planets) * scale;
    if (!largest && (across < 40 || scale >= FROM.heldNames)) return;
    const { left, top, right, bottom } = galaxy.bounds;
    const inTerritory = (point) => {
      const planet = galaxy.nearest(point);
      const inGalaxy = point.x > left && point.x < right && point.y > top - 0.8 && point.y < bottom + 0.8;
      return inGalaxy && clanOf(planet) === clan && distance(planet, point) < 1.4;
    };
    const points = SPIRAL.map(([dx, dy]) => ({ x: home.x + (dx * across) / scale, y: home.y + (dy * across) / scale }));
    const spots = points.filter(inTerritory).map(({ x, y }) => [x * scale, y * scale]);
    const [name, tag] = [clan.name, clan.tag].map((text) => measure(STYLES.clan, [[{ clan }, { text: text.toUpperCase(), colour: clan.colour }]]));
    const roomy = largest && name.width < (scale < FROM.badges ? 2 : 1.1) * across;
    if (!(roomy && place(name, spots))) place(tag, spots);
  }

  function namedFrom(planet) {
    if (planet.artefact) return 0;
    if (planet.battle && !past) return FROM.badges;
    if (planet.orbit.length && !past) return FROM.heldNames - 1;
    return clanOf(planet) ? FROM.heldNames : planet.is_moon ? FROM.moonNames : FROM.names;
  }

  const placeClans = () => {
    for (const { clan, homes } of scene.territories) homes.forEach((home, rank) => placeClan(scene.clans.get(clan), home, rank === 0));
  };
  const keepClear = (planet) => {
    const side = 2 * (clearance(planet) - AIR - 1);
    space.take({ ...boxAt(planet.x * scale, planet.y * scale, { width: side, height: side }), planet });
  };

  // From afar most planets are specks, which a clan's name may cover.
  galaxy.planets.filter((planet) => planet.artefact || (planet.battle && !past)).forEach(keepClear);
  if (scale < FROM.heldNames) placeClans();
  if (scale >= FROM.badges) galaxy.planets.forEach(keepClear);
  const byRank = galaxy.planets.filter((planet) => scale >= namedFrom(planet)).sort((a, b) => namedFrom(a) - namedFrom(b));
  byRank.filter((planet) => namedFrom(planet) < FROM.heldNames).forEach(placeName);
  if (scale >= FROM.badges && !past) galaxy.planets.forEach(placeBadges);
  byRank.filter((planet) => namedFrom(planet) >= FROM.heldNames).forEach(placeName);
  if (scale >= FROM.heldNames && scale < CLAN_NAMES_UNTIL) placeClans();
  return labels;
}
