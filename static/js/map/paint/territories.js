import { overlap } from "../galaxy.js";
import { faded } from "../palette.js";

// Strokes inside the outline, as width in units and opacity, add up to a glow that fades inwards.
const GLOW = [[0.9, 0.02], [0.72, 0.025], [0.55, 0.03], [0.4, 0.035], [0.26, 0.04], [0.13, 0.05]];
const WIDEST_GLOW = 90;

/** Drops the points of an outline that cannot show in the region, since stroking a whole empire for each tile is slow. */
function trimmed(points, { left, top, right, bottom }) {
  const beyond = ({ x, y }) => (x < left) | ((x > right) << 1) | ((y < top) << 2) | ((y > bottom) << 3);
  const kept = [points[0]];
  for (let index = 1; index < points.length; index += 1) {
    const next = points[(index + 1) % points.length];
    if (!(beyond(kept.at(-1)) & beyond(points[index]) & beyond(next))) kept.push(points[index]);
  }
  return kept;
}

function addCurves(outline, fronts, points, scale) {
  const halfway = (a, b) => [((a.x + b.x) * scale) / 2, ((a.y + b.y) * scale) / 2];
  outline.moveTo(...halfway(points.at(-1), points[0]));
  points.forEach((point, index) => {
    const previous = points.at(index - 1);
    const curve = [point.x * scale, point.y * scale, ...halfway(point, points[(index + 1) % points.length])];
    outline.quadraticCurveTo(...curve);
    if (!point.front) return;
    if (index === 0 || !previous.front) fronts.moveTo(...halfway(previous, point));
    fronts.quadraticCurveTo(...curve);
  });
  outline.closePath();
}

export function paintTerritories(context, { scene, scale, region }) {
  for (const { clan, loops } of scene.territories) {
    const near = loops.filter(({ bounds }) => overlap(bounds, region));
    if (!near.length) continue;
    const [outline, fronts] = [new Path2D(), new Path2D()];
    for (const { points } of near) addCurves(outline, fronts, trimmed(points, region), scale);
    const { colour } = scene.clans.get(clan);
    const stroke = (path, width, opacity) => {
      Object.assign(context, { lineWidth: width, strokeStyle: faded(colour, opacity) });
      context.stroke(path);
    };
    context.save();
    context.globalAlpha = scene.layer === "control" ? 1 : 0.4;
    context.lineJoin = "bevel";
    context.fillStyle = faded(colour, scale < 20 ? 0.2 : 0.12);
    context.fill(outline, "evenodd");
    context.clip(outline, "evenodd");
    for (const [width, opacity] of GLOW) stroke(outline, width * Math.min(scale, WIDEST_GLOW), opacity);
    stroke(outline, 2, 0.3);
    stroke(fronts, scale < 20 ? 2.5 : 4, 0.85);
    context.restore();
  }
}
