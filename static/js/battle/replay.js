// The page of a battle that is over: its replay. The address names the turn, as `?turn=N`.
import { get } from "../api.js";
import { toast } from "../dialogs.js";
import { gettext } from "../i18n.js";
import { connect } from "../socket.js";
import { setting, SIDES, toneOf } from "./cast.js";
import { address } from "./feed.js";
import { listenForKeys } from "./keys.js";
import { showStatus, showTurn } from "./scoreboard.js";
import { Stage } from "./stage.js";
import { Talk } from "./talk.js";

const SPEEDS = [1, 2, 4, 0.5];
const LEAST_TURN_MS = 700;
const EMPTY_TURN_MS = 150;
const ADDRESS_DELAY_MS = 200;

const control = (id) => document.getElementById(id);
const stage = new Stage();
const scrubber = control("scrubber");
let frames = [];
let at = 0;
let speed = SPEEDS[0];
// Whatever the player does next outdates the playing that is under way.
let run = 0;
let addressTimer;

function show(turn, { linked = true } = {}) {
  at = Math.max(0, Math.min(frames.length - 1, turn));
  stage.show(frames[at].state);
  showTurn(at, frames.length - 1);
  scrubber.value = at;
  stage.recall(frames, at);
  const link = `${location.origin}${location.pathname}?turn=${at}`;
  control("turn-link").dataset.copy = link;
  // Browsers limit how often the address may change.
  clearTimeout(addressTimer);
  if (linked) addressTimer = setTimeout(() => history.replaceState(null, "", link), ADDRESS_DELAY_MS);
}

function showPlaying(playing) {
  const [shown, hidden] = (playing ? ["pause", "play"] : ["play", "pause"]).map(control);
  const focused = document.activeElement === hidden;
  shown.hidden = false;
  hidden.hidden = true;
  if (focused) shown.focus();
}

function stopAt(turn) {
  run += 1;
  stage.director.cut();
  showPlaying(false);
  show(turn);
}

async function step() {
  const mine = run;
  at += 1;
  await stage.director.perform(frames[at].happenings, speed);
  if (run === mine) show(at);
}

async function play() {
  stopAt(at === frames.length - 1 ? 0 : at);
  showPlaying(true);
  const mine = run;
  while (run === mine && at < frames.length - 1) {
    const least = frames[at + 1].state.pieces.length ? LEAST_TURN_MS : EMPTY_TURN_MS;
    await Promise.all([step(), new Promise((resolve) => setTimeout(resolve, least / speed))]);
  }
  if (run === mine) showPlaying(false);
}

/** Each base's health over the battle, behind the scrubber. */
function drawCourse() {
  const chart = control("course");
  chart.setAttribute("viewBox", `0 -0.1 ${Math.max(1, frames.length - 1)} 1.2`);
  for (const side of SIDES) {
    const line = chart.appendChild(document.createElementNS(chart.namespaceURI, "polyline"));
    line.classList.add(toneOf(side));
    line.setAttribute("points", frames.map(({ state }, turn) => `${turn},${1 - Math.max(0, state[side].base) / state.full_bases[side]}`).join(" "));
  }
}

function start() {
  scrubber.max = frames.length - 1;
  drawCourse();
  const wanted = Number.parseInt(new URLSearchParams(location.search).get("turn"), 10);
  show(Number.isNaN(wanted) ? frames.length - 1 : wanted, { linked: false });
  scrubber.addEventListener("input", () => stopAt(scrubber.valueAsNumber));
  control("play").addEventListener("click", play);
  control("pause").addEventListener("click", () => stopAt(at));
  control("back").addEventListener("click", () => stopAt(at - 1));
  control("on").addEventListener("click", () => {
    stopAt(at);
    if (at === frames.length - 1) return;
    stage.tell(frames[at + 1].happenings, frames[at].state);
    step();
  });
  control("speed").addEventListener("click", ({ currentTarget: button }) => {
    speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
    button.lastElementChild.textContent = `${speed}×`;
  });
}

const talk = new Talk();
connect(`/ws/battles/${setting.id}/`, { onMessage: (message) => talk.hear(message), onOpen: () => talk.load() });
listenForKeys();
showStatus(gettext("Replay"), false);
get(address("replay/")).then(
  (replay) => {
    frames = replay.frames;
    start();
  },
  (error) => toast(error.message, "error"),
);
