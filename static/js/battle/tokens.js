// The things that stand on the board: units, structures and towers.
import { sprite, structureSymbol } from "../art.js";
import { element } from "../dom.js";
import { describePiece, describeStructure, describeTower } from "./account.js";
import { markOf, ownCommanders, setting, structureKey, toneOf } from "./cast.js";

const LOW_HEALTH = 0.35;

const token = (kind, ...children) => element("button", { class: `token token--${kind}`, type: "button", tabindex: -1 }, ...children);
const healthBar = () => element("span", { class: "token__bar" });

export function showHealth(node, health) {
  const share = Math.max(0, health) / Number(node.dataset.fullHealth);
  node.style.setProperty("--health", share);
  node.classList.toggle("is-low", share < LOW_HEALTH);
  node.querySelector(".token__health")?.replaceChildren(String(health));
}

/** Each kind says when a token must be built anew (`look`), how (`build`), and how to bring it up to date (`update`). */
export const KINDS = {
  unit: {
    look: (piece) => `${piece.type} ${piece.commander}`,
    build(piece) {
      const mark = markOf(piece.commander);
      const node = token(
        "unit",
        sprite(`unit-${piece.type}`, { className: "art token__art" }),
        mark && element("span", { class: "token__mark" }, mark),
        healthBar(),
        element("span", { class: "token__figures" }, element("span", { class: "token__health" }), element("span", { class: "token__damage" }, String(piece.damage))),
      );
      node.classList.add(toneOf(piece.side), `token--${piece.side}`);
      node.classList.toggle("is-own", ownCommanders.includes(piece.commander));
      node.classList.toggle("is-queen", piece.type === setting.queen);
      return node;
    },
    update(node, piece) {
      node.dataset.fullHealth = piece.full_health;
      node.ariaLabel = describePiece(piece);
      node.classList.toggle("is-pending", piece.pending);
      node.classList.toggle("is-slowed", piece.slowed > 0);
      showHealth(node, piece.health);
    },
  },
  structure: {
    look: (structure) => `${structure.health > 0} ${structure.captured_by}`,
    build(structure) {
      const standing = structure.health > 0;
      const node = token("site", sprite(structureSymbol(standing ? structureKey(structure) : "ruin"), { className: "art token__art" }), standing && healthBar());
      node.classList.add(standing ? toneOf(setting.commanders[structure.captured_by]?.side ?? "defender") : "tone-ruin");
      return node;
    },
    update(node, structure) {
      node.dataset.fullHealth = structure.full_health;
      node.ariaLabel = describeStructure(structure);
      node.classList.toggle("is-pending", structure.pending);
      showHealth(node, structure.health);
    },
  },
  tower: {
    look: (tower) => tower.type,
    build(tower) {
      const node = token("site", sprite(`tower-${tower.type}`, { className: "art token__art" }), element("span", { class: "token__level" }, String(tower.level)));
      node.classList.add("token--tower", toneOf("defender"));
      return node;
    },
    update(node, tower) {
      node.ariaLabel = describeTower(tower);
    },
  },
};
