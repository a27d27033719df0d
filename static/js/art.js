// The site's pictures for scripts: as SVG elements, and on a canvas. The names are the symbol ids in static/art/.
const SVG = "http://www.w3.org/2000/svg";
const SHEETS = { icon: "icons", emblem: "emblems", rank: "emblems", unit: "units", structure: "structures", tower: "structures", deity: "structures" };
const PLANET_VARIANTS = 32;
const PLANET_SIZES = [64, 192, 512];

/** The share of a planet image's width that the globe takes; the rest is room for air and rings. */
export const GLOBE_SHARE = 0.7;

// A ruleset's own units, structures and towers get a stand-in, as in core/art/sprites.py.
const DRAWN = JSON.parse(document.getElementById("drawn-sprites").textContent);

function drawnAs(symbol) {
  const [kind, key] = symbol.split("-");
  const [known, standIn] = DRAWN[kind] ?? [];
  return !known || known.includes(key) ? symbol : `${kind}-${standIn}`;
}

const sheetUrl = (sheet) => new URL(`../art/${sheet}.svg`, import.meta.url).href;

export function spriteUrl(symbol) {
  return `${sheetUrl(SHEETS[symbol.split("-")[0]])}#${drawnAs(symbol)}`;
}

/** The symbol for a structure's type key. */
export function structureSymbol(typeKey) {
  return drawnAs(typeKey.startsWith("tower_") ? typeKey.replace("_", "-") : `structure-${typeKey}`);
}

export function sprite(symbol, { size = 48, colour, className = "art" } = {}) {
  const svg = document.createElementNS(SVG, "svg");
  const attributes = { class: className, width: size, height: size, "aria-hidden": "true", ...(colour && { color: colour }) };
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, value);
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", spriteUrl(symbol));
  return svg;
}

export const icon = (name) => sprite(`icon-${name}`, { size: 18, className: "icon" });

const outlines = new Map();

function readOutline(symbol) {
  const paths = Array.from(symbol.querySelectorAll("path"), (path) => {
    const inherited = (name, fallback) => path.closest(`[${name}]`)?.getAttribute(name) ?? fallback;
    return {
      shape: new Path2D(path.getAttribute("d")),
      fill: inherited("fill", "#000"),
      rule: inherited("fill-rule", "nonzero"),
      stroke: inherited("stroke", "none"),
      width: Number(inherited("stroke-width", 1)),
      opacity: Number(inherited("opacity", 1)),
    };
  });
  return { paths, side: Number(symbol.getAttribute("viewBox").split(" ")[2]) };
}

/** Makes sheets (icons, emblems, units, structures) ready for drawSprite. */
export function loadSprites(...sheets) {
  return Promise.all(
    sheets.map(async (sheet) => {
      const source = await (await fetch(sheetUrl(sheet))).text();
      const symbols = new DOMParser().parseFromString(source, "image/svg+xml").querySelectorAll("symbol");
      for (const symbol of symbols) outlines.set(symbol.id, readOutline(symbol));
    }),
  );
}

/** Draws a loaded symbol centred on (x, y). */
export function drawSprite(context, symbol, x, y, size, colour, { flip = false } = {}) {
  const outline = outlines.get(drawnAs(symbol));
  if (!outline) return;
  const alpha = context.globalAlpha;
  const paint = (value) => (value === "currentColor" ? colour : value);
  context.save();
  context.translate(x, y);
  context.scale(((flip ? -1 : 1) * size) / outline.side, size / outline.side);
  context.translate(-outline.side / 2, -outline.side / 2);
  context.lineCap = context.lineJoin = "round";
  for (const path of outline.paths) {
    context.globalAlpha = alpha * path.opacity;
    if (path.fill !== "none") {
      context.fillStyle = paint(path.fill);
      context.fill(path.shape, path.rule);
    }
    if (path.stroke !== "none") {
      context.strokeStyle = paint(path.stroke);
      context.lineWidth = path.width;
      context.stroke(path.shape);
    }
  }
  context.restore();
}

/** The address of a planet's picture, at least `pixels` wide if there is one so large. */
export function planetUrl({ biome, look, is_moon: isMoon }, pixels = 64) {
  const size = PLANET_SIZES.find((candidate) => candidate >= pixels) ?? PLANET_SIZES.at(-1);
  return `/art/${isMoon ? "moon" : "planet"}/${biome}/${look % PLANET_VARIANTS}/${size}.webp`;
}

const planetImages = new Map();

/** A planet's picture if it has arrived. If not, returns null, fetches it and then calls `onLoad`. */
export function planetImage(planet, pixels, onLoad) {
  const url = planetUrl(planet, pixels);
  if (!planetImages.has(url)) planetImages.set(url, Object.assign(new Image(), { onload: onLoad, src: url }));
  const image = planetImages.get(url);
  return image.complete && image.naturalWidth ? image : null;
}
