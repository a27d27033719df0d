// The ground under the board, drawn from the planet's biome and look.
const GRAIN = 2;
const OCTAVES = [[170, 0.52], [70, 0.26], [28, 0.13], [9, 0.06], [3, 0.03]];

const BIOMES = {
  terran: { ground: ["#123a52", "#1d4a35", "#2e5c32", "#4a6637", "#6a6a48"], road: "#2b2a24", prop: ["#173d22", "#3f8040"], scatter: [tree, tree, rock] },
  ocean: { ground: ["#06203f", "#093560", "#0d5480", "#1b8296", "#8f9168"], road: "#17283a", prop: ["#1b5262", "#66c4c9"], scatter: [ripple, ripple, rock] },
  desert: { ground: ["#4d2614", "#74401e", "#93592a", "#ab7438", "#c29252"], road: "#382415", prop: ["#57301a", "#c18c52"], scatter: [rock, ripple, crater] },
  ice: { ground: ["#17385c", "#33618a", "#5c88ab", "#86abc6", "#b6d2e2"], road: "#182c44", prop: ["#4a80b0", "#dcf3ff"], scatter: [crystal, crystal, rock] },
  lava: { ground: ["#ffb13b", "#b8340e", "#2e1614", "#2b2021", "#483a39"], road: "#171114", prop: ["#1c1415", "#62494a"], scatter: [rock, crater, rock] },
  jungle: { ground: ["#07343c", "#0f4230", "#17552a", "#276a2c", "#477c32"], road: "#1d2418", prop: ["#0b3319", "#3f9c45"], scatter: [tree, tree, tree] },
  barren: { ground: ["#22212b", "#37353f", "#4d4a53", "#645f66", "#817b7d"], road: "#1c1c25", prop: ["#302e38", "#8f898c"], scatter: [crater, crater, rock] },
  toxic: { ground: ["#b5d63e", "#51701f", "#2a2a35", "#3d2d50", "#5a4270"], road: "#1a1624", prop: ["#42590f", "#b8e04a"], scatter: [crystal, crater, tree] },
};

function hash(seed, x, y) {
  let mixed = Math.imul(x, 374761393) + Math.imul(y, 668265263) + Math.imul(seed, 1442695041);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 1274126177);
  return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
}

const ease = (share) => share * share * (3 - 2 * share);
const mix = (from, to, share) => from + (to - from) * share;

function noise(seed, x, y) {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const across = ease(x - left);
  const upper = mix(hash(seed, left, top), hash(seed, left + 1, top), across);
  const lower = mix(hash(seed, left, top + 1), hash(seed, left + 1, top + 1), across);
  return mix(upper, lower, ease(y - top));
}

function drawGround(context, width, height, ramp, seed) {
  const [columns, rows] = [Math.ceil(width / GRAIN), Math.ceil(height / GRAIN)];
  const colours = ramp.map((colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)));
  const heights = new Float32Array(columns * rows);
  const picture = new ImageData(columns, rows);
  for (let at = 0; at < heights.length; at += 1) {
    const [x, y] = [at % columns, Math.floor(at / columns)];
    for (const [size, weight] of OCTAVES) heights[at] += weight * noise(seed + size, (x * GRAIN) / size, (y * GRAIN) / size);
    const light = 1 + 9 * (x && y ? heights[at] - heights[at - columns - 1] : 0);
    const level = Math.min(0.999, Math.max(0, (heights[at] - 0.22) * 1.8)) * (colours.length - 1);
    const band = Math.floor(level);
    for (let channel = 0; channel < 3; channel += 1) {
      picture.data[4 * at + channel] = light * mix(colours[band][channel], colours[band + 1][channel], level - band);
    }
    picture.data[4 * at + 3] = 255;
  }
  const small = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
  small.getContext("2d").putImageData(picture, 0, 0);
  context.drawImage(small, 0, 0, width, height);
}

function oval(context, colour, x, y, wide, high) {
  context.fillStyle = colour;
  context.beginPath();
  context.ellipse(x, y, wide, high, 0, 0, 2 * Math.PI);
  context.fill();
}

function shape(context, colour, path) {
  context.fillStyle = colour;
  context.fill(new Path2D(path));
}

function tree(context, [dark, light]) {
  oval(context, "#0005", 0.3, 0.6, 1.1, 0.5);
  oval(context, dark, 0, 0, 1, 0.9);
  oval(context, light, -0.25, -0.3, 0.6, 0.5);
}

function rock(context, [dark, light]) {
  oval(context, "#0005", 0.3, 0.5, 1.1, 0.35);
  shape(context, dark, "M-1 .5L-.6-.4 .1-.7 .8-.2 1 .5Z");
  shape(context, light, "M-1 .5L-.6-.4 .1-.7-.1 .1Z");
}

function crystal(context, [dark, light]) {
  oval(context, "#0004", 0.3, 0.6, 0.9, 0.3);
  shape(context, dark, "M-.5 .6L-.4-.5 0-1.3 .4-.5 .4 .1 .9-.4 .7 .6Z");
  shape(context, light, "M-.5 .6L-.4-.5 0-1.3 0 .6Z");
}

function crater(context, [dark, light]) {
  oval(context, `${light}88`, 0.1, 0.12, 1.3, 0.8);
  oval(context, dark, 0, 0, 1.15, 0.68);
}

function ripple(context, [, light]) {
  shape(context, `${light}77`, "M-1.6 0Q-.8-.6 0 0T1.6 0Q.8 .9 0 .25T-1.6 0Z");
}

/** `roads` are the lanes as `{x, y, width, height}` in pixels. */
export function drawTerrain(canvas, { biome, look }, roads) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const { ground, road, prop, scatter } = BIOMES[biome];
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  drawGround(context, width, height, ground, look);

  const onRoad = (x, y) => roads.some((lane) => x > lane.x - 5 && x < lane.x + lane.width + 5 && y > lane.y - 5 && y < lane.y + lane.height + 5);
  for (let number = 0; number < (width * height) / 800; number += 1) {
    const [x, y, size] = [width * hash(look, number, 1), height * hash(look, number, 2), 3 + 6 * hash(look, number, 3) ** 2];
    if (onRoad(x, y) || noise(look, x / 90, y / 90) < 0.42) continue;
    context.save();
    context.translate(x, y);
    context.scale(size, size);
    scatter[number % scatter.length](context, prop);
    context.restore();
  }

  Object.assign(context, { fillStyle: `${road}99`, strokeStyle: "#ffffff1c", shadowColor: "#0008", shadowBlur: 8 });
  for (const lane of roads) {
    context.beginPath();
    context.roundRect(lane.x, lane.y, lane.width, lane.height, 8);
    context.fill();
    context.stroke();
  }
}
