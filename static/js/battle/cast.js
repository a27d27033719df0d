// Who and what is in a battle: names from its ruleset, and its commanders.
import { gettext, interpolate } from "../i18n.js";

export const setting = JSON.parse(document.getElementById("battle-setting").textContent);

export const SIDES = ["attacker", "defender"];
export const opponentOf = (side) => (side === "attacker" ? "defender" : "attacker");
export const sideName = (side) => setting.sides[side];
export const baseName = (side) => (side === "attacker" ? gettext("Attackers' base") : setting.chickens ? gettext("The nest") : gettext("Defenders' base"));

/** The class that gives a side its colour. */
export const toneOf = (side) => (side === "defender" && setting.chickens ? "tone-chicken" : `tone-${side}`);

export const unitName = (type) => setting.units[type].name;
export const towerName = (type) => setting.towers[type].name;
export const structureKey = ({ type, unit }) => (unit ? `tech_${unit}` : type);
export const structureName = (structure) => setting.structures[structureKey(structure)] ?? gettext("Structure");
export const commanderName = (index) => setting.commanders[index].name;
export const laneName = (lane) => interpolate(gettext("Lane %(lane)s"), { lane: lane + 1 });

const teamOf = (side) => setting.commanders.filter((commander) => commander.side === side);

/** The mark on a commander's units: their number in the team, or nothing if they fight alone. */
export function markOf(index) {
  const team = teamOf(setting.commanders[index].side);
  return team.length > 1 ? String(team.indexOf(setting.commanders[index]) + 1) : "";
}

export const ownCommanders = setting.commanders.filter((commander) => commander.own).map((commander) => commander.index);
export const ownSide = ownCommanders.length ? setting.commanders[ownCommanders[0]].side : null;
