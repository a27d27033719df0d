// The scenery: a far sky behind the map, and the dust and suns that move with it.
import { boundsOf } from "../galaxy.js";
import { faded } from "../palette.js";
import { paintGlow } from "./planets.js";

const STARLIGHT = ["#ffffff", "#cfe0ff", "#ffe6c4", "#a9c4ff", "#ffd0a8"];
const SKY_GASES = [[30, 84, 170], [104, 48, 160]];
const DUST_GASES = [[64, 130, 235], [160, 104, 235]];
const SKY_PIXELS = 260;
const DUST_PIXELS = 384;
const DUST_REACH = 3.6;

/** A number from 0 to 1 that depends only on three whole numbers. */
function hash(x, y, seed) {
  let mixed = Math.imul(x, 374761393) ^ Math.imul(y, 668265263) ^ Math.imul(seed, 1274126177);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 1103515245);
  mixed = Math.imul(mixed ^ (mixed >>> 16), 2246822519);
  return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
}

const blend = (a, b, share) => a + (b - a) * share;
const eased = (share) => share * share * (3 - 2 * share);

function clouds(x, y, seed, octaves) {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const along = (line) => blend(hash(column, line, seed), hash(column + 1, line, seed), eased(x - column));
  const coarse = blend(along(row), along(row + 1), eased(y - row));
  return octaves > 1 ? blend(coarse, clouds(x * 2.1 + 7.3, y * 2.1 + 3.7, seed + 1, octaves - 1), 0.5) : coarse;
}

function blankCanvas(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width: Math.ceil(width), height: Math.ceil(height) });
  return canvas.getContext("2d", { willReadFrequently: true });
}

/** Turns whatever is on a canvas into gas: its opacity becomes the gas's density. */
function asGas(context, gases, seed, grain) {
  const { width, height } = context.canvas;
  const image = context.getImageData(0, 0, width, height);
  for (let index = 0; index < image.data.length; index += 4) {
    if (!image.data[index + 3]) continue;
    const [x, y] = [((index / 4) % width) / grain, Math.floor(index / 4 / width) / grain];
    const swirl = clouds(x * 0.8, y * 0.8, seed + 20, 2);
    const hue = eased(Math.min(1, Math.max(0, swirl * 2.4 - 0.7)));
    for (let channel = 0; channel < 3; channel += 1) image.data[index + channel] = blend(gases[0][channel], gases[1][channel], hue);
    image.data[index + 3] *= Math.max(0, clouds(x + swirl * 1.5, y - swirl, seed, 5) * 2.1 - 0.55) ** 1.7;
  }
  context.putImageData(image, 0, 0);
  return context.canvas;
}

export function paintSky(canvas, seed) {
  const { clientWidth: width, clientHeight: height } = canvas;
  if (!width || !height) return;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const shrink = SKY_PIXELS / Math.max(width, height);
  const haze = blankCanvas(width * shrink, height * shrink);
  haze.globalAlpha = 0.36;
  haze.fillRect(0, 0, SKY_PIXELS, SKY_PIXELS);
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  context.drawImage(asGas(haze, SKY_GASES, seed, SKY_PIXELS / 3.5), 0, 0, width, height);
  for (let star = 0; star < (width * height) / 1100; star += 1) {
    const [x, y, brightness] = [hash(star, 0, seed) * width, hash(star, 1, seed) * height, hash(star, 2, seed) ** 5];
    const colour = STARLIGHT[star % STARLIGHT.length];
    if (brightness > 0.85) paintGlow(context, x, y, 5, colour, 0.3);
    context.fillStyle = faded(colour, 0.16 + 0.6 * brightness);
    context.fillRect(x - 0.5, y - 0.5, 1 + brightness / 2, 1 + brightness / 2);
  }
}

/** A picture of the gas that gathers where the planets are. */
export function dustOf(galaxy) {
  const bounds = boundsOf(galaxy.planets, DUST_REACH);
  const [width, height] = [bounds.right - bounds.left, bounds.bottom - bounds.top];
  const scale = DUST_PIXELS / Math.max(width, height);
  const context = blankCanvas(width * scale, height * scale);
  for (const { x, y } of galaxy.planets) {
    paintGlow(context, (x - bounds.left) * scale, (y - bounds.top) * scale, DUST_REACH * scale, "#ffffff", 0.2);
  }
  const picture = asGas(context, DUST_GASES, galaxy.season, Math.max(3.5 * scale, DUST_PIXELS / 14));
  return { picture, left: bounds.left, top: bounds.top, width, height };
}

export function paintDust(context, { scene, scale, region }) {
  const { picture, left, top, width, height } = scene.dust;
  // From close by the gas would only be a fog.
  context.globalAlpha = Math.max(0.2, 0.75 - scale / 260);
  context.drawImage(picture, left * scale, top * scale, width * scale, height * scale);
  context.globalAlpha = 1;
  for (const { x, y, look } of scene.galaxy.suns) {
    if (x < region.left || x > region.right || y < region.top || y > region.bottom) continue;
    const colour = STARLIGHT[look % STARLIGHT.length];
    paintGlow(context, x * scale, y * scale, scale * 0.55, colour, 0.2);
    paintGlow(context, x * scale, y * scale, 1.5 + scale * 0.06, colour, 1);
  }
}
