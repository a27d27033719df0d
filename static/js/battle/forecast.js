// Draws the server's preview of the turn's end: who marches where, who is hurt and who falls.
import { icon } from "../art.js";
import { element } from "../dom.js";
import { formatPercent, gettext, interpolate } from "../i18n.js";
import { opponentOf, ownSide, toneOf } from "./cast.js";
import { showBaseLoss } from "./scoreboard.js";

const ENDINGS = new Set(["kill", "destroy", "capture"]);

function fates(happenings) {
  const found = new Map();
  const fate = (kind, id) => found.get(`${kind}:${id}`) ?? found.set(`${kind}:${id}`, { kind, id, damage: 0 }).get(`${kind}:${id}`);
  for (const each of happenings) {
    if (each.kind === "tower_shot") fate("unit", each.unit).damage += each.damage;
    else if (each.target) fate(each.target, each.target_id).damage += each.damage;
    else if (ENDINGS.has(each.kind)) {
      const ended = each.unit === undefined ? fate("structure", each.structure) : fate("unit", each.unit);
      Object.assign(ended, { falls: true, chance: each.kind === "capture" ? 1 : each.capture_chance });
    }
  }
  return [...found.values()];
}

function badge({ kind, damage, falls, chance }) {
  const content = chance ? [icon("flag"), formatPercent(chance)] : falls ? [icon("close")] : [`−${damage}`];
  return element("span", { class: `omen omen--${kind}` }, element("span", { class: falls ? "omen__fatal" : "" }, ...content));
}

export function clearForecast(board) {
  board.layers.forecast.replaceChildren();
  showBaseLoss(opponentOf(ownSide), 0);
}

/** Draws it over the planned board, and returns it as a sentence if there will be fighting. */
export function showForecast(board, happenings) {
  const all = fates(happenings);
  const onBoard = all.map((fate) => ({ ...fate, thing: board.find(fate.kind, fate.id)?.thing })).filter((fate) => fate.thing);
  const marches = happenings.filter(({ kind }) => kind === "move").map(({ lane, origin, field }) => {
    const arrow = element("span", { class: `march march--${ownSide} ${toneOf(ownSide)}` });
    return board.place(arrow, lane, Math.min(origin, field), { fields: Math.abs(field - origin) + 1 });
  });
  board.layers.forecast.replaceChildren(...marches, ...onBoard.map((fate) => board.place(badge(fate), fate.thing.lane, fate.thing.field)));
  const base = all.find(({ kind }) => kind === "base")?.damage ?? 0;
  showBaseLoss(opponentOf(ownSide), base);

  if (happenings.some(({ kind, winner }) => kind === "end" && winner === ownSide)) return gettext("End the turn and you win.");
  if (!all.length) return "";
  const fallen = onBoard.filter(({ kind, falls }) => falls && kind === "unit");
  const losses = fallen.filter(({ thing }) => thing.side === ownSide).length;
  return interpolate(gettext("Forecast: kills %(kills)s, losses %(losses)s, base damage %(base)s."), { kills: fallen.length - losses, losses, base });
}
