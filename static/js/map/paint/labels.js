// A label is lines of runs; a run is `{text, colour}`, `{symbol, colour}` or `{clan}` for its emblem.
import { drawSprite } from "../../art.js";
import { overlap } from "../galaxy.js";
import { faded, fonts, palette } from "../palette.js";

export const STYLES = {
  name: { font: `500 11.5px ${fonts.body}`, line: 14, picture: 12, padding: 0 },
  close: { font: `550 13px ${fonts.body}`, line: 17, picture: 14, padding: 0 },
  badge: { font: `700 11px ${fonts.body}`, line: 18, picture: 12, padding: 4 },
  clan: { font: `700 13px ${fonts.display}`, line: 24, picture: 17, padding: 7 },
};
const GAP = 3;
const LONGEST_TEXT = 26;

const ruler = document.createElement("canvas").getContext("2d");
const widths = new Map();

export const forgetWidths = () => widths.clear();

function widthOf(text, font) {
  const key = font + text;
  if (!widths.has(key)) {
    ruler.font = font;
    widths.set(key, ruler.measureText(text).width);
  }
  return widths.get(key);
}

const shortened = (text) => (text.length > LONGEST_TEXT ? `${[...text].slice(0, LONGEST_TEXT - 1).join("")}…` : text);

export function measure(style, lines) {
  const measured = lines.map((line) => {
    const runs = line.map((run) => {
      if (run.text === undefined) return { ...run, width: style.picture };
      const text = shortened(run.text);
      return { ...run, text, width: widthOf(text, style.font) };
    });
    return { runs, width: runs.reduce((sum, run) => sum + run.width + GAP, -GAP) };
  });
  const width = Math.max(...measured.map((line) => line.width)) + 2 * style.padding;
  return { style, lines: measured, width, height: lines.length * style.line };
}

function paintEmblem(context, clan, x, y, size, pictures) {
  const icon = pictures.ofClan(clan);
  if (icon) context.drawImage(icon, x - size / 2, y - size / 2, size, size);
  else drawSprite(context, `emblem-${clan.emblem}`, x, y, size, clan.colour);
}

function paintPlate(context, { width, height, lines }, x, y) {
  context.beginPath();
  context.roundRect(x - width / 2, y - height / 2, width, height, 5);
  context.fillStyle = faded(palette.space, 0.82);
  context.fill();
  context.lineWidth = 1;
  context.strokeStyle = faded(lines[0].runs.at(-1).colour, 0.5);
  context.stroke();
}

export function paintLabels(context, { labels, area, pictures }) {
  context.textBaseline = "middle";
  context.lineJoin = "round";
  for (const label of labels) {
    const { box, style } = label;
    if (!overlap(box, area)) continue;
    const [middle, centre] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
    if (style.padding) paintPlate(context, label, middle, centre);
    Object.assign(context, { font: style.font, lineWidth: 3, strokeStyle: faded(palette.space, 0.75) });
    label.lines.forEach((line, row) => {
      const y = Math.round(centre - label.height / 2 + (row + 0.5) * style.line);
      let x = middle - line.width / 2;
      for (const run of line.runs) {
        if (run.clan) paintEmblem(context, run.clan, x + run.width / 2, y, run.width, pictures);
        else if (run.symbol) drawSprite(context, run.symbol, x + run.width / 2, y, run.width, run.colour);
        else {
          context.fillStyle = run.colour;
          if (!style.padding) context.strokeText(run.text, x, y + 0.5);
          context.fillText(run.text, x, y + 0.5);
        }
        x += run.width + GAP;
      }
    });
  }
}
