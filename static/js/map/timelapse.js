// Plays the season back from its changes of control.
import { toast } from "../dialogs.js";
import { formatNumber, gettext, interpolate } from "../i18n.js";
import { clanMark } from "./clans.js";
import { byId, groupBy } from "./galaxy.js";

const WHOLE_SEASON_MS = 20000;
const STEP_MS = { least: 120, most: 600 };
const CLANS_SHOWN = 4;

function controlAt(frames, turn) {
  const control = new Map();
  for (const frame of frames.filter((each) => each.turn <= turn)) {
    for (const { planet, clan } of frame.changes) control.set(planet, clan);
  }
  return control;
}

/** `onShow` gets `{control, clans}` for a past turn, and nothing for the present. */
export function watchTimelapse({ bar, load, onOpen, onShow }) {
  const part = (name) => bar.querySelector(`[data-part=${name}]`);
  const [opener, play, scrubber, close] = ["open", "play", "scrubber", "close"].map(part);
  const download = document.getElementById("map-download");
  const present = download.href;
  let history;
  let timer;

  function show(turn) {
    const [control, clans] = [controlAt(history.frames, turn), byId(history.clans)];
    const label = interpolate(gettext("Turn %(turn)s"), { turn });
    const holdings = [...groupBy([...control.values()].filter(Boolean), (clan) => clan)].sort((a, b) => b[1].length - a[1].length);
    const marks = holdings.slice(0, CLANS_SHOWN).map(([id, { length }]) => clanMark(clans.get(id), `${clans.get(id).tag} ${formatNumber(length)}`));
    scrubber.value = turn;
    scrubber.setAttribute("aria-valuetext", label);
    part("turn").textContent = label;
    part("leaders").replaceChildren(...marks);
    const picture = new URL(present);
    picture.searchParams.set("turn", turn);
    download.href = picture;
    onShow({ control, clans });
  }

  function pause() {
    clearTimeout(timer);
    play.setAttribute("aria-pressed", false);
  }

  function playFrom(turn) {
    show(turn);
    if (turn === history.turn) return pause();
    play.setAttribute("aria-pressed", true);
    const delay = Math.min(STEP_MS.most, Math.max(STEP_MS.least, WHOLE_SEASON_MS / history.turn));
    const turns = Math.max(1, Math.round((history.turn * delay) / WHOLE_SEASON_MS));
    timer = setTimeout(() => playFrom(Math.min(history.turn, turn + turns)), delay);
  }

  function unfold(open) {
    pause();
    opener.hidden = open;
    part("controls").hidden = !open;
    (open ? play : opener).focus();
  }

  opener.addEventListener("click", async () => {
    try {
      history = await load();
    } catch (error) {
      return toast(error.detail, "warning");
    }
    scrubber.max = history.turn;
    unfold(true);
    onOpen();
    playFrom(0);
  });
  play.addEventListener("click", () => {
    if (play.getAttribute("aria-pressed") === "true") pause();
    else playFrom(scrubber.valueAsNumber < history.turn ? scrubber.valueAsNumber : 0);
  });
  scrubber.addEventListener("input", () => {
    pause();
    show(scrubber.valueAsNumber);
  });
  close.addEventListener("click", () => {
    unfold(false);
    download.href = present;
    onShow();
  });
}
