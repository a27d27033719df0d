// Points at a thing on the board: shows its range there, and its figures in a card.
import { icon } from "../art.js";
import { element } from "../dom.js";
import { formatNumber, formatPercent, gettext, interpolate } from "../i18n.js";
import { commanderName, setting, structureName, toneOf, towerName, unitName } from "./cast.js";

const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export function figure(name, label, value) {
  return element("span", { class: `figure figure--${name}`, title: label }, icon(name), element("span", { class: "visually-hidden" }, `${label} `), String(value));
}

export function unitFigures({ health, damage, range, speed }) {
  return [figure("health", gettext("Health"), health), figure("damage", gettext("Damage"), damage), figure("range", gettext("Range"), range), figure("speed", gettext("Speed"), speed)];
}

const byDamageType = (amounts, format) => Object.entries(amounts).map(([type, amount]) => `${format(amount)} ${setting.damage_types[type]}`).join(", ");
const percent = (amount) => formatPercent(amount / 100);
const awaitsCaptor = ({ pending }) => pending && gettext("Captured: it waits to be kept or razed.");

function prospects({ type }) {
  const rate = setting.capture_rates[type];
  if (!rate) return gettext("Raiders can destroy it, but not capture it.");
  return interpolate(gettext("A raider's last blow may capture it: about %(chance)s, unless it is guarded."), { chance: formatPercent(rate) });
}

const CARDS = {
  unit(piece) {
    const resists = byDamageType(setting.units[piece.type].resistance, percent);
    return {
      name: unitName(piece.type),
      figures: unitFigures({ ...piece, health: `${piece.health}/${piece.full_health}` }),
      notes: [commanderName(piece.commander), setting.units[piece.type].matchups, resists && interpolate(gettext("Against towers it resists %(list)s."), { list: resists }), piece.slowed > 0 && gettext("Slowed."), awaitsCaptor(piece)],
    };
  },
  structure: (structure) => ({
    name: structureName(structure),
    figures: [figure("health", gettext("Health"), `${structure.health}/${structure.full_health}`)],
    notes: [
      structure.health > 0 ? prospects(structure) : gettext("In ruins."),
      structure.captured_by !== null && interpolate(gettext("Taken by %(commander)s."), { commander: commanderName(structure.captured_by) }),
      awaitsCaptor(structure),
    ],
  }),
  tower: (tower) => ({
    name: interpolate(gettext("%(name)s, level %(level)s"), { name: towerName(tower.type), level: tower.level }),
    figures: [
      figure("damage", gettext("Damage"), sum(Object.values(tower.damage))),
      figure("range", gettext("Range"), tower.range),
      figure("bolt", gettext("Attacks a turn"), formatNumber(tower.attack_speed, { maximumFractionDigits: 2 })),
    ],
    notes: [
      setting.towers[tower.type].description,
      byDamageType(tower.damage, formatNumber),
      tower.critical_chance > 0 && interpolate(gettext("Critical: %(chance)s for ×%(factor)s"), { chance: percent(Math.min(100, tower.critical_chance)), factor: formatNumber(tower.critical_multiplier) }),
      ...tower.abilities.map((key) => setting.abilities[key]),
    ],
  }),
};

export class Inspector {
  #shown;

  constructor(board) {
    this.board = board;
    this.card = element("div", { class: "inspector", hidden: true, "aria-hidden": "true" });
    board.area.append(this.card);
    const { root } = board;
    root.addEventListener("pointerover", (event) => event.pointerType === "mouse" && this.show(board.entryOf(event.target)));
    root.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.show());
    root.addEventListener("focusin", (event) => this.show(board.entryOf(event.target)));
    root.addEventListener("focusout", () => this.show());
    root.addEventListener("keydown", (event) => this.#step(event));
    document.addEventListener("click", (event) => this.show(board.entryOf(event.target)));
    document.addEventListener("keydown", (event) => event.key === "Escape" && this.show());
  }

  #step(event) {
    const entries = [...this.board.tokens.values()].sort((a, b) => a.thing.lane - b.thing.lane || a.thing.field - b.thing.field);
    if (!(event.key in ARROWS) || !entries.length) return;
    event.preventDefault();
    event.stopPropagation();
    const at = entries.indexOf(this.board.entryOf(event.target));
    entries.at(at < 0 ? 0 : (at + ARROWS[event.key]) % entries.length).node.focus();
  }

  /** After the board has changed. */
  refresh() {
    this.show(this.#shown && this.board.find(this.#shown.kind, this.#shown.thing.id));
  }

  /** Marks the fields that a unit can hit from where it stands. */
  showReach({ side, lane, field, range }) {
    const [first, last] = side === "attacker" ? [field + 1, Math.min(setting.length - 1, field + range)] : [Math.max(0, field - range), field - 1];
    this.board.layers.reach.replaceChildren(this.board.place(element("span", { class: `reach reach--lane ${toneOf(side)}` }), lane, first, { fields: last - first + 1 }));
  }

  show(entry) {
    const changed = entry !== this.#shown;
    this.#shown = entry;
    this.card.hidden = !entry;
    this.board.layers.reach.replaceChildren();
    if (!entry) return;
    const { kind, thing } = entry;
    if (kind === "unit") this.showReach(thing);
    if (kind === "tower") this.board.layers.reach.append(this.board.towerZone(thing, "reach"));
    const { name, figures, notes } = CARDS[kind](thing);
    this.card.replaceChildren(element("strong", {}, name), element("span", { class: "figures" }, ...figures), ...notes.filter(Boolean).map((note) => element("small", {}, note)));
    this.#position(thing);
    if (changed) document.dispatchEvent(new CustomEvent("battle:inspected"));
  }

  // Out of the way of the range: beside the lane, or at the far end of an upright board.
  #position({ lane, field }) {
    const { x, y } = this.board.point(lane, field);
    const { offsetWidth: width, offsetHeight: height } = this.board.area;
    const { offsetWidth: wide, offsetHeight: high } = this.card;
    const gap = this.board.upright ? height : (0.6 * height) / setting.lanes;
    const [left, top] = [x - wide / 2, y > height / 2 ? y - gap - high : y + 0.75 * gap];
    this.card.style.setProperty("left", `${Math.max(0, Math.min(width - wide, left))}px`);
    this.card.style.setProperty("top", `${Math.max(0, Math.min(height - high, top))}px`);
  }
}
