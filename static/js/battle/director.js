// Acts out what happened, on the board. The state that follows is drawn afterwards, so nothing here must be exact.
import { reducedMotion } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { upgradeName } from "./account.js";
import { opponentOf, setting, toneOf } from "./cast.js";
import { Effects } from "./effects.js";

const BLOW_MS = 150;
const MOVE_MS = 300;
const TOWER_KINDS = new Set(["tower_shot", "slow", "knockback"]);
const LANE_KINDS = new Set(["attack", "counterattack", "kill", "destroy", "capture", "move"]);

function phaseOf({ kind, commander }) {
  if (TOWER_KINDS.has(kind) || (kind === "kill" && commander === null)) return "towers";
  return LANE_KINDS.has(kind) ? "lanes" : "orders";
}

function phases(happenings) {
  const found = [];
  for (const happening of happenings) {
    if (found.at(-1)?.name !== phaseOf(happening)) found.push({ name: phaseOf(happening), happenings: [] });
    found.at(-1).happenings.push(happening);
  }
  return found;
}

export class Director {
  #run = new AbortController();
  // Upgrades take turns at the lanes, so that their words do not overlap.
  #upgradesShown = 0;
  #lastHit;

  constructor(board, { onBaseHit }) {
    this.board = board;
    this.effects = new Effects(board);
    this.onBaseHit = onBaseHit;
  }

  /** Ends the present performance at once. */
  cut() {
    this.#run.abort();
  }

  async perform(happenings, speed = 1) {
    this.cut();
    if (reducedMotion() || document.hidden) return;
    const { signal } = (this.#run = new AbortController());
    const cut = new Promise((resolve) => signal.addEventListener("abort", resolve));
    const wait = (milliseconds) => milliseconds && Promise.race([cut, new Promise((resolve) => setTimeout(resolve, milliseconds / speed))]);
    this.effects.speed = speed;
    this.board.root.style.setProperty("--move-time", `${MOVE_MS / speed}ms`);

    const inOrder = async (list) => {
      for (const [at, happening] of list.entries()) {
        if (signal.aborted) return;
        const pause = await this[happening.kind]?.(happening, wait);
        // Units that deploy or march one after the other do so together.
        const together = ["deploy", "move"].includes(happening.kind) && list[at + 1]?.kind === happening.kind;
        if (!together) await wait(pause);
      }
    };
    for (const { name, happenings: list } of phases(happenings)) {
      const strands = name === "lanes" ? Array.from({ length: setting.lanes }, (_, lane) => list.filter((each) => each.lane === lane)) : [list];
      await Promise.all(strands.map(inOrder));
    }
  }

  // From here on, one method for each kind of happening. It returns how long to pause after it.

  deploy({ piece }) {
    const planned = this.board.find("unit", piece.id)?.thing.lane === piece.lane;
    const { node } = this.board.put("unit", piece);
    if (planned) return 0;
    this.effects.arrive(node);
    this.effects.ring(this.board.point(piece.lane, piece.field), toneOf(piece.side));
    return 240;
  }

  upgrade({ commander, upgrade }) {
    const { side } = setting.commanders[commander];
    const point = this.board.point(this.#upgradesShown++ % setting.lanes, Math.abs(this.board.homeField(side) - 0.5));
    this.effects.figure(point, interpolate(gettext("+ %(upgrade)s"), { upgrade: upgradeName(upgrade) }), "good");
    return 80;
  }

  async attack({ unit, lane, origin, field, target, target_id: targetId, damage, health, siege }, wait, style = "damage") {
    const striker = this.board.find("unit", unit);
    if (!striker) return 0;
    const { side, range } = striker.thing;
    const [from, to] = [this.board.point(lane, origin), this.board.point(lane, field, { site: target === "structure" })];
    this.effects.lunge(striker.node, from, to, siege || range > 1 ? -0.04 : 0.45);
    if (siege || range > 1) this.effects.bolt(from, to, toneOf(side), BLOW_MS);
    await wait(BLOW_MS);
    this.effects.figure(to, `−${damage}`, style);
    if (target === "base") {
      this.effects.explosion(this.board.point(lane, field + (side === "attacker" ? 0.6 : -0.6)), 0.7);
      this.effects.flinch(this.board.bases[opponentOf(side)]);
      this.onBaseHit(opponentOf(side), health);
    } else {
      this.effects.flinch(this.board.change(target, targetId, { health })?.node);
    }
    return 70;
  }

  counterattack(happening, wait) {
    return this.attack(happening, wait, "counter");
  }

  tower_shot({ tower, unit, lane, field, damage, health, critical, effect }) {
    const site = this.board.find("tower", tower).thing;
    const to = this.board.point(lane, field);
    if (effect === "splash") this.effects.ring(to, "tone-gold");
    else this.effects.beam(effect === "chain" ? this.#lastHit : this.board.point(site.lane, site.field, { site: true }), to, critical);
    this.#lastHit = to;
    this.effects.figure(to, critical ? interpolate(gettext("Critical −%(damage)s"), { damage }) : `−${damage}`, critical ? "critical" : "damage");
    this.effects.flinch(this.board.change("unit", unit, { health })?.node);
    return effect ? 40 : 130;
  }

  slow({ unit, lane, field }) {
    this.board.change("unit", unit, { slowed: 1 });
    this.effects.ring(this.board.point(lane, field), "tone-defender");
  }

  move({ unit, field }) {
    this.board.change("unit", unit, { field });
    return MOVE_MS;
  }

  knockback(happening) {
    return this.move(happening) / 2;
  }

  kill({ unit, lane, field, gold }) {
    this.board.take("unit", unit);
    this.effects.explosion(this.board.point(lane, field));
    if (gold) this.effects.figure(this.board.point(lane + 0.3, field), `+${gold}`, "gold");
    return 110;
  }

  desert(happening) {
    return this.kill(happening);
  }

  raze(happening) {
    return happening.unit === undefined ? 0 : this.kill(happening);
  }

  destroy({ structure, lane, field }) {
    this.board.change("structure", structure, { health: 0, pending: false });
    this.effects.explosion(this.board.point(lane, field, { site: true }), 1.4);
    return 220;
  }

  capture({ unit, structure, commander, lane, field, health }) {
    const { side } = setting.commanders[commander];
    const point = this.board.point(lane, field, { site: unit === undefined });
    if (unit === undefined) this.board.change("structure", structure, { health, pending: true, captured_by: commander });
    else this.board.change("unit", unit, { health, pending: true, commander, side });
    this.effects.ring(point, toneOf(side), 2.2);
    this.effects.figure(this.board.point(lane + 0.3, field), gettext("Captured!"), "critical");
    return 420;
  }

  wave({ wave }) {
    this.effects.figure(this.board.point((setting.lanes - 1) / 2, (setting.length - 1) / 2), interpolate(gettext("Wave %(wave)s"), { wave }), "banner");
    return 300;
  }

  end({ winner, reason }) {
    if (reason !== "base_destroyed") return 0;
    const field = this.board.homeField(opponentOf(winner));
    for (let lane = 0; lane < setting.lanes; lane += 1) this.effects.explosion(this.board.point(lane, field), 2.4);
    return 600;
  }
}
