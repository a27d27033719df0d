// The organiser's own picture, behind everything else.

// A little of the dark shows through, so that names stay readable on a bright picture.
const OPACITY = 0.62;

/**
 * @typedef {{url: string, left: number, top: number, width: number, height: number}} Backdrop
 * @typedef {{scene: {galaxy: {backdrop?: Backdrop | null, unit: number}}, scale: number, pictures: {at(url: string): HTMLImageElement | null}}} View
 */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 */
export function paintBackdrop(context, { scene: { galaxy }, scale, pictures }) {
  const image = galaxy.backdrop && pictures.at(galaxy.backdrop.url);
  if (!galaxy.backdrop || !image) return;
  const { left, top, width, height } = galaxy.backdrop;
  const pixels = scale / galaxy.unit;
  context.globalAlpha = OPACITY;
  context.drawImage(image, left * pixels, top * pixels, width * pixels, height * pixels);
  context.globalAlpha = 1;
}
