import { distance, groupBy, overlap, radiusOf } from "../galaxy.js";
import { faded, palette } from "../palette.js";

const LINKS_FROM_SCALE = 4;

export function paintLinks(context, { scene, scale, region }) {
  if (scale < LINKS_FROM_SCALE) return;
  const near = scene.galaxy.links.filter(({ bounds }) => overlap(bounds, region));
  const clanOf = ({ a, b }) => (scene.clanOf(a) === scene.clanOf(b) ? scene.clanOf(a) : undefined);
  const strengthOf = (link) => (scene.past ? scene.usualStrength : link.strength);
  const weight = Math.min(1.5, Math.max(0.45, scale / 50));
  for (const links of groupBy(near, (link) => `${strengthOf(link)} ${clanOf(link)?.id}`).values()) {
    const [strength, clan] = [strengthOf(links[0]), clanOf(links[0])];
    context.beginPath();
    for (const { a, b } of links) {
      const length = distance(a, b) * scale;
      const [from, to] = [(radiusOf(a, scale) * 1.25) / length, 1 - (radiusOf(b, scale) * 1.25) / length];
      if (from >= to) continue;
      const at = (share) => [(a.x + (b.x - a.x) * share) * scale, (a.y + (b.y - a.y) * share) * scale];
      context.moveTo(...at(from));
      context.lineTo(...at(to));
    }
    context.setLineDash(strength ? [] : [4 * weight, 5 * weight]);
    context.lineWidth = weight * (strength ? Math.max(0.6, 9 * strength ** 1.5) : 1.2);
    context.strokeStyle = strength ? faded(clan?.colour ?? palette.ships, clan ? 0.55 : 0.3) : faded(palette.bad, 0.8);
    context.stroke();
  }
  context.setLineDash([]);
}
