// The commanders' clocks.
import { gettext } from "../i18n.js";
import { serverNow } from "../server-time.js";
import { formatDuration } from "../times.js";
import { ownCommanders } from "./cast.js";

const TICK_MS = 250;
const URGENT_MS = 8000;

/** `onTimeUp(commander)` is called once for each of the player's clocks that runs out. */
export function runClocks(feed, { onTimeUp, announce }) {
  const called = new Set();
  const once = (key) => !called.has(key) && called.add(key);

  function tick() {
    const { commanders, paused_at: paused } = feed.battle;
    const now = paused ? Date.parse(paused) : serverNow();
    let own = Infinity;
    for (const { index, clock } of commanders) {
      const left = clock ? Date.parse(clock) - now : Infinity;
      document.querySelector(`#commander-${index} [data-part=clock]`).textContent = clock ? formatDuration(left) : "";
      if (!ownCommanders.includes(index) || paused) continue;
      own = Math.min(own, left);
      if (left < URGENT_MS && once(clock)) announce(gettext("Your time is nearly up."));
      if (left <= 0 && once(`${index} ${clock}`)) onTimeUp(index);
    }
    const face = document.getElementById("own-clock");
    face?.replaceChildren(own < Infinity ? formatDuration(own) : "");
    face?.parentElement.classList.toggle("is-urgent", own < URGENT_MS);
  }

  setInterval(tick, TICK_MS);
  feed.addEventListener("settled", tick);
  tick();
}
