// The page of a running battle, for players and spectators.
import { gettext } from "../i18n.js";
import { describeEnd } from "./account.js";
import { ownCommanders, ownSide, setting, sideName, toneOf } from "./cast.js";
import { runClocks } from "./clocks.js";
import { Command } from "./command.js";
import { Feed } from "./feed.js";
import { listenForKeys } from "./keys.js";
import { showSeats, showStatus, showTurn } from "./scoreboard.js";
import { runSeat } from "./seat.js";
import { Stage } from "./stage.js";
import { Talk } from "./talk.js";

const stage = new Stage();
const feed = new Feed(stage, JSON.parse(document.getElementById("battle-live").textContent));
const command = ownSide && new Command(stage, feed);
const pageTitle = document.title;

function showVerdict({ state, status }) {
  const verdict = document.getElementById("verdict");
  const part = (name) => verdict.querySelector(`[data-part="${name}"]`);
  const won = state.winner === ownSide;
  verdict.hidden = false;
  verdict.classList.add(toneOf(state.winner));
  verdict.classList.toggle("verdict--lost", Boolean(ownSide) && !won);
  part("title").textContent = won ? gettext("Victory") : ownSide ? gettext("Defeat") : sideName(state.winner);
  part("reason").textContent = ownSide ? setting.reasons[state.reason] : describeEnd(state);
  // The report exists once the result has reached the campaign.
  part("report").hidden = status === "running";
  stage.root.classList.add("is-over");
}

const sideToMove = (side) => (side === "attacker" ? gettext("Attackers' turn") : gettext("Defenders' turn"));

function show() {
  const { battle } = feed;
  const { state } = battle;
  if (battle.status === "called_off") location.reload();
  const mine = !battle.paused_at && ownCommanders.some((index) => state.waiting.includes(index) && !battle.commanders[index].autopilot);
  const status = state.winner ? gettext("Battle over") : battle.paused_at ? gettext("Paused") : mine ? gettext("Your turn") : sideToMove(state.to_move);
  if (showStatus(status, mine)) stage.announce(status);
  document.title = mine ? `${status} · ${pageTitle}` : pageTitle;
  showTurn(state.winner ? state.turn : state.turn + 1, state.turn_limit);
  showSeats(battle.commanders);
  const deadline = document.getElementById("deadline");
  deadline.dateTime = battle.deadline;
  deadline.parentElement.hidden = Boolean(battle.paused_at || state.winner || setting.guided);
  if (command) command.refresh();
  else stage.show(state);
  if (state.winner) showVerdict(battle);
}

feed.addEventListener("turn", ({ detail: { before } }) => {
  showStatus(sideToMove(before.to_move), false);
  showTurn(before.turn + 1, before.turn_limit);
});
feed.addEventListener("settled", show);
show();
if (command) runSeat(feed);
runClocks(feed, { onTimeUp: (commander) => command.timeIsUp(commander), announce: (words) => stage.announce(words) });
listenForKeys();
if (document.getElementById("coach")) (await import("./coach.js")).runCoach(feed);
feed.listen(new Talk());
feed.recall();
