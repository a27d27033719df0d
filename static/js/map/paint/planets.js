import { GLOBE_SHARE } from "../../art.js";
import { radiusOf } from "../galaxy.js";
import { faded, palette } from "../palette.js";

const TURN = 2 * Math.PI;
const PICTURES_FROM_SCALE = 19;
// Small planets share a few pictures of their biome, so that a whole galaxy loads few.
const OWN_PICTURE_FROM_RADIUS = 14;
const SHARED_PICTURES = 3;
const MOST_SHIPS_DRAWN = 9;

export function paintGlow(context, x, y, radius, colour, opacity) {
  const glow = context.createRadialGradient(x, y, 0, x, y, radius);
  glow.addColorStop(0, faded(colour, opacity));
  glow.addColorStop(0.45, faded(colour, opacity * 0.35));
  glow.addColorStop(1, faded(colour, 0));
  context.fillStyle = glow;
  context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

function paintArc(context, radius, width, colour, from = 0, to = TURN) {
  context.beginPath();
  context.arc(0, 0, radius, from, to);
  Object.assign(context, { lineWidth: width, strokeStyle: colour });
  context.stroke();
}

function paintDisc(context, radius, colour) {
  context.beginPath();
  context.arc(0, 0, radius, 0, TURN);
  context.fillStyle = colour;
  context.fill();
}

function paintGlobe(context, planet, radius, pictures) {
  const side = (2 * radius) / GLOBE_SHARE;
  const shared = () => pictures.ofPlanet({ ...planet, look: planet.look % SHARED_PICTURES }, 1);
  const own = radius >= OWN_PICTURE_FROM_RADIUS && pictures.ofPlanet(planet, side * devicePixelRatio);
  const picture = own || shared();
  context.imageSmoothingQuality = "medium";
  if (picture) context.drawImage(picture, -side / 2, -side / 2, side, side);
  else paintDisc(context, radius, faded(palette.neutral, 0.5));
}

function paintRing(context, { ring, thick }, radius) {
  const width = Math.min(2.5, 0.8 + radius / 14) * (thick ? 2 : 1);
  const gap = ring.length > 1 ? 0.12 : 0;
  let from = -TURN / 4;
  for (const { colour, share } of ring) {
    paintArc(context, radius * 1.1 + 1 + width / 2, width, colour, from, from + Math.max(0.05, share * TURN - gap));
    from += share * TURN;
  }
}

function paintArtefact(context, radius) {
  const reach = radius * 1.75 + 4;
  paintGlow(context, 0, 0, reach * 1.9, palette.credits, 0.5);
  context.beginPath();
  for (const [x, y] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) context.lineTo(x * reach, y * reach);
  context.closePath();
  Object.assign(context, { lineWidth: 1.4, strokeStyle: palette.credits });
  context.stroke();
}

function paintBattle(context, radius) {
  paintGlow(context, 0, 0, radius * 3 + 10, palette.attacker, 1);
  paintArc(context, radius * 1.15 + 4.5, 2, palette.attacker);
}

function paintSwarm(context, radius) {
  const spines = radius < 4 ? 6 : 14;
  context.beginPath();
  for (let point = 0; point < 2 * spines; point += 1) {
    const [angle, reach] = [(point * TURN) / (2 * spines), point % 2 ? radius * 0.95 : radius * 1.3 + 2.5];
    context.lineTo(Math.cos(angle) * reach, Math.sin(angle) * reach);
  }
  context.closePath();
  context.moveTo(radius * 0.9, 0);
  context.arc(0, 0, radius * 0.9, 0, TURN);
  context.fillStyle = faded(palette.chicken, 0.7);
  context.fill("evenodd");
}

function paintFleets(context, planet, radius, clans) {
  const colours = planet.orbit.flatMap(({ clan, ships }) => Array(Math.min(ships, MOST_SHIPS_DRAWN)).fill(clans.get(clan).colour));
  const [orbit, size] = [radius * 1.3 + 5, Math.min(7, 2.6 + radius / 6)];
  paintArc(context, orbit, 1, faded(colours[0], 0.35));
  colours.slice(0, radius < 5 ? 1 : MOST_SHIPS_DRAWN).forEach((colour, place) => {
    context.save();
    context.rotate(-0.5 - (place * size * 2.3) / orbit);
    context.beginPath();
    for (const [x, y] of [[1.1, 0], [-0.9, 0.8], [-0.45, 0], [-0.9, -0.8]]) context.lineTo(x * size, y * size - orbit);
    context.fillStyle = colour;
    context.fill();
    context.restore();
  });
}

function paintMoonOrbit(context, moon, parent, scale) {
  const [dx, dy] = [(parent.x - moon.x) * scale, (parent.y - moon.y) * scale];
  const angle = Math.atan2(-dy, -dx);
  context.save();
  context.translate(dx, dy);
  paintArc(context, Math.hypot(dx, dy), 1, faded(palette.ships, 0.14), angle - 0.6, angle + 0.6);
  context.restore();
}

export function paintPlanets(context, { scene, scale, region, pictures }) {
  const { galaxy, past } = scene;
  const pictured = scale >= PICTURES_FROM_SCALE;
  for (const planet of galaxy.planets) {
    const { x, y } = planet;
    if (x < region.left || x > region.right || y < region.top || y > region.bottom) continue;
    const [radius, look] = [radiusOf(planet, scale), scene.looks.get(planet.id)];
    context.save();
    context.translate(x * scale, y * scale);
    if (planet.battle && !past) paintBattle(context, radius);
    context.globalAlpha = look.dim ? 0.38 : 1;
    if (pictured && planet.is_moon) paintMoonOrbit(context, planet, galaxy.byId.get(planet.moon_of), scale);
    if (look.glow) paintGlow(context, 0, 0, (radius + 2) * (1.8 + 2 * look.glow.strength), look.glow.colour, 0.75);
    if (planet.artefact) paintArtefact(context, radius);
    if (planet.chickens && !past) paintSwarm(context, radius);
    if (pictured) {
      paintGlobe(context, planet, radius, pictures);
      paintRing(context, look, radius);
    } else {
      paintDisc(context, radius, look.ring[0]?.colour ?? palette["text-muted"]);
    }
    context.globalAlpha = 1;
    if (planet.orbit.length && !past) paintFleets(context, planet, radius, galaxy.clans);
    context.restore();
  }
}
