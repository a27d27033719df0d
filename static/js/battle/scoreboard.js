// Everything round the board that shows the state: bases, turn, waves and the teams.
import { formatNumber, gettext, interpolate } from "../i18n.js";
import { SIDES } from "./cast.js";

const part = (name, within = document) => within.querySelector(`[data-part="${name}"]`);

export function showBase(side, health, full) {
  const base = document.getElementById(`base-${side}`);
  const bar = part("bar", base);
  if (full) bar.max = full;
  bar.value = Math.max(0, health);
  part("health", base).textContent = formatNumber(bar.value);
}

export function showBaseLoss(side, loss) {
  part("loss", document.getElementById(`base-${side}`)).textContent = loss ? `−${formatNumber(loss)}` : "";
}

function showSwarm({ swarm, turn }) {
  const words = swarm.next_wave_turn === null ? gettext("Last wave: kill the queen") : gettext("Wave %(wave)s of %(waves)s, next in %(turns)s");
  part("swarm").textContent = interpolate(words, { ...swarm, turns: Math.ceil((swarm.next_wave_turn - turn) / 2) });
}

function showCommander(commander, state) {
  const row = document.getElementById(`commander-${commander.index}`);
  for (const name of ["gold", "income", "damage_level", "health_level"]) part(name, row)?.replaceChildren(formatNumber(commander[name]));
  const moving = commander.side === state.to_move;
  part("ready", row).hidden = !(moving && commander.done);
  part("thinking", row).hidden = !(moving && !commander.done);
  part("resigning", row).hidden = !commander.resigning;
  part("raiding", row).hidden = commander.raid === "off";
}

export function showScore(state) {
  for (const side of SIDES) {
    showBase(side, state[side].base, state.full_bases[side]);
    showBaseLoss(side, 0);
    document.getElementById(`base-${side}`).classList.toggle("is-moving", state.to_move === side);
  }
  if (state.swarm) showSwarm(state);
  for (const commander of state.commanders) showCommander(commander, state);
}

export function showTurn(turn, of) {
  part("turn").textContent = interpolate(gettext("Turn %(turn)s of %(turns)s"), { turn, turns: of });
}

export function showSeats(seats) {
  for (const seat of seats) part("autopilot", document.getElementById(`commander-${seat.index}`)).hidden = !seat.autopilot;
}

/** Returns whether it changed. */
export function showStatus(words, own) {
  const status = part("status");
  const changed = status.textContent !== words;
  status.textContent = words;
  status.classList.toggle("is-own", own);
  return changed;
}
