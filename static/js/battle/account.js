// The battle in words, for the log and for screen readers.
import { gettext, interpolate } from "../i18n.js";
import { baseName, commanderName, laneName, setting, sideName, SIDES, structureName, towerName, unitName } from "./cast.js";

const position = ({ lane, field }) => ({ lane: lane + 1, field: field + 1 });

export const upgradeName = (upgrade) => ({ income: gettext("Income"), damage: gettext("Damage"), health: gettext("Health") })[upgrade];
export const raidName = (mode) => ({ off: gettext("Off"), enemy: gettext("Enemy"), all: gettext("All") })[mode];

export function describePiece(piece) {
  const words = gettext("%(unit)s of %(commander)s, lane %(lane)s, field %(field)s: %(health)s health, %(damage)s damage, range %(range)s.");
  return interpolate(words, { ...piece, ...position(piece), unit: unitName(piece.type), commander: commanderName(piece.commander) });
}

export function describeStructure(structure) {
  const words = structure.health > 0 ? gettext("%(name)s, lane %(lane)s, field %(field)s: %(health)s health.") : gettext("%(name)s, lane %(lane)s, field %(field)s: in ruins.");
  return interpolate(words, { ...structure, ...position(structure), name: structureName(structure) });
}

export function describeTower(tower) {
  const words = gettext("%(name)s, level %(level)s, lane %(lane)s, field %(field)s: range %(range)s.");
  return interpolate(words, { ...tower, ...position(tower), name: towerName(tower.type) });
}

/** A sentence for each base, and a paragraph for each lane. */
export function describeBoard(state) {
  const bases = SIDES.map((side) => interpolate(gettext("%(base)s: %(health)s health."), { base: baseName(side), health: Math.max(0, state[side].base) }));
  const lanes = Array.from({ length: state.lanes }, (_, lane) => {
    const within = (things) => things.filter((thing) => thing.lane === lane);
    const things = [...within(state.pieces).map(describePiece), ...within(state.structures).map(describeStructure), ...within(state.towers).map(describeTower)];
    return `${laneName(lane)}: ${things.join(" ") || gettext("Empty.")}`;
  });
  return [bases.join(" "), ...lanes];
}

export function describeEnd({ winner, reason }) {
  return interpolate(gettext("Winner: %(side)s. %(reason)s"), { side: sideName(winner), reason: setting.reasons[reason] });
}

const TELLERS = {
  deploy: ({ piece }) => [gettext("%(commander)s deploys %(unit)s in lane %(lane)s."), { commander: commanderName(piece.commander), unit: unitName(piece.type), lane: piece.lane + 1 }],
  upgrade: ({ upgrade }) => [{ income: gettext("%(commander)s upgrades income."), damage: gettext("%(commander)s upgrades damage."), health: gettext("%(commander)s upgrades health.") }[upgrade]],
  raid: ({ raid }) => [gettext("%(commander)s sets raiding: %(mode)s."), { mode: raidName(raid) }],
  attack: ({ target, siege }) => [siege ? gettext("%(unit)s besieges the base for %(damage)s.") : target === "base" ? gettext("%(unit)s hits the base for %(damage)s.") : gettext("%(unit)s hits %(target)s for %(damage)s.")],
  counterattack: () => [gettext("%(unit)s strikes back for %(damage)s.")],
  tower_shot: ({ critical }) => [critical ? gettext("%(tower)s lands a critical hit on %(unit)s for %(damage)s.") : gettext("%(tower)s hits %(unit)s for %(damage)s.")],
  slow: () => [gettext("%(unit)s is slowed.")],
  knockback: () => [gettext("%(unit)s is thrown back.")],
  kill: () => [gettext("%(unit)s falls in lane %(lane)s.")],
  destroy: () => [gettext("%(commander)s destroys %(structure)s.")],
  capture: () => [gettext("%(commander)s captures %(prize)s.")],
  keep: () => [gettext("%(commander)s keeps %(prize)s.")],
  raze: () => [gettext("%(commander)s razes %(prize)s.")],
  desert: () => [gettext("%(unit)s goes unpaid and is lost.")],
  wave: () => [gettext("Wave %(wave)s hatches.")],
  resign: ({ resigning }) => [resigning ? gettext("%(commander)s votes to resign.") : gettext("%(commander)s wants to fight on.")],
  end: (happening) => [describeEnd(happening)],
};

/** One sentence for each happening worth telling. `before` is the state that they started from. */
export function tell(happenings, before) {
  const pieces = new Map([...before.pieces, ...happenings.flatMap(({ piece }) => piece ?? [])].map((piece) => [piece.id, piece]));
  const unit = (id) => (pieces.has(id) ? `${unitName(pieces.get(id).type)} (${commanderName(pieces.get(id).commander)})` : "");
  const named = (things, id, nameOf) => things.filter((thing) => thing.id === id).map(nameOf).join("");
  const structure = (id) => named(before.structures, id, structureName);
  return happenings.filter(({ kind }) => kind in TELLERS).map((happening) => {
    const [words, own] = TELLERS[happening.kind](happening);
    return interpolate(words, {
      ...happening,
      lane: happening.lane + 1,
      commander: happening.commander == null ? "" : commanderName(happening.commander),
      unit: unit(happening.unit),
      structure: structure(happening.structure),
      prize: unit(happening.unit) || structure(happening.structure),
      target: happening.target === "structure" ? structure(happening.target_id) : unit(happening.target_id),
      tower: named(before.towers, happening.tower, (tower) => towerName(tower.type)),
      ...own,
    });
  });
}
