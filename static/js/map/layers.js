// What each layer says about a planet: the `ring` of coloured shares round it, a `glow`, a `note`, `dim` or `bright`.
import { formatNumber } from "../i18n.js";
import { palette } from "./palette.js";

const whole = (colour) => (colour ? [{ colour, share: 1 }] : []);
const figure = (icon, colour, text) => [{ symbol: `icon-${icon}`, colour }, { text, colour }];

const LAYERS = {
  control: ({ clanOf }) => (planet) => ({ ring: whole(clanOf(planet)?.colour) }),

  reach({ outlook, clanOf }) {
    const reach = new Set(outlook.reach);
    return (planet) => {
      const friendly = planet.clan !== null && (planet.clan === outlook.clan || outlook.partners.includes(planet.clan));
      if (friendly) return { ring: whole(clanOf(planet).colour) };
      if (!outlook.reaches_all && !reach.has(planet.id)) return { ring: [], dim: true };
      return { ring: whole(palette.text), thick: true, bright: true, glow: { colour: palette.accent, strength: 0.9 } };
    };
  },

  influence({ galaxy, outlook }) {
    const mine = new Map(outlook?.influence.map(({ planet, points, shadow }) => [planet, points + shadow]));
    const most = Math.max(...galaxy.planets.map(({ leaders }) => leaders[0]?.total ?? 0));
    return ({ id, leaders }) => {
      const own = mine.has(id) ? figure("user", palette.accent, formatNumber(mine.get(id))) : [];
      if (!leaders.length) return { ring: [], dim: !own.length, note: own };
      const all = leaders.reduce((sum, { total }) => sum + total, 0);
      const ring = leaders.map(({ clan, total }) => ({ colour: galaxy.clans.get(clan).colour, share: total / all }));
      const [{ clan, total }] = leaders;
      const note = [{ clan: galaxy.clans.get(clan) }, { text: formatNumber(total), colour: ring[0].colour }, ...own];
      return { ring, thick: true, note, glow: { colour: ring[0].colour, strength: Math.sqrt(total / most) } };
    };
  },

  income({ galaxy }) {
    const most = Math.max(...galaxy.planets.map(({ income }) => income));
    return ({ income }) => {
      if (!income) return { ring: [], dim: true };
      const glow = { colour: palette.credits, strength: Math.sqrt(income / most) };
      return { ring: whole(palette.credits), glow, note: figure("credits", palette.credits, `+${formatNumber(income)}`) };
    };
  },
};

/** Each planet's look in a layer, by id. */
export function looksIn(layer, state) {
  const lookOf = LAYERS[layer](state);
  return new Map(state.galaxy.planets.map((planet) => [planet.id, lookOf(planet)]));
}

/** The figures beneath a planet's name when the map is close. */
export function closeUpNote(planet, galaxy) {
  const owner = galaxy.players.get(planet.owner);
  return [
    ...(owner ? [{ text: owner.username, colour: palette["text-muted"] }] : []),
    ...(planet.defence ? figure("shield", palette.defender, formatNumber(planet.defence)) : []),
    ...(planet.income ? figure("credits", palette.credits, `+${formatNumber(planet.income)}`) : []),
  ];
}
