// Reads the map's data once. The server then pushes the galaxy's changes, and says when to read the player's outlook again.
import { get } from "../api.js";
import { followPushes, watch } from "../live.js";

const RETRY_MS = 4000;
const PERSONAL_LAYERS = new Set(["reach", "influence"]);

/** Calls `onChange({answer, outlook})` at first and whenever either differs, and after each read `onRead` with its error, if any. */
export function followGalaxy({ season, signedIn, onChange, onRead }) {
  const layers = document.getElementById("map-layers");
  const needsOutlook = () => signedIn && PERSONAL_LAYERS.has(layers.querySelector(":checked").value);
  let answer;
  let outlook;
  let known;
  let started = false;
  let reading = false;
  let outdated = false;
  let retry;

  function show() {
    const text = JSON.stringify({ answer, outlook });
    if (!started || text === known) return;
    known = text;
    onChange({ answer, outlook });
  }

  async function read() {
    outdated = reading;
    if (reading) return;
    reading = true;
    clearTimeout(retry);
    try {
      const [galaxy, own] = await Promise.all([answer ?? get(`galaxy/?season=${season}`), signedIn ? readOutlook(season) : undefined]);
      answer ??= galaxy;
      outlook = own ?? outlook;
      started = true;
      onRead();
    } catch (error) {
      onRead(error);
      retry = setTimeout(read, RETRY_MS);
    }
    reading = false;
    if (outdated) read();
    show();
  }

  const watchLayer = () => watch(needsOutlook() ? "turn me my_clan" : "");
  const readIfNeeded = () => needsOutlook() && read();
  layers.addEventListener("change", () => {
    watchLayer();
    readIfNeeded();
  });
  document.addEventListener("planetwars:news", readIfNeeded);
  followPushes((galaxy) => {
    if (String(galaxy.season) !== season) return;
    answer = galaxy;
    show();
  });
  watchLayer();
  read();
}

// The public map goes on when the player has signed out in another tab.
async function readOutlook(season) {
  try {
    return await get(`galaxy/outlook/?season=${season}`);
  } catch (error) {
    if (error.status !== 401) throw error;
  }
}

export const readTimelapse = (season) => get(`galaxy/timelapse/?season=${season}`);
