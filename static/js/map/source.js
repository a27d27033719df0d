// Reads the map's data, and reads it again after news.
import { get } from "../api.js";

const RETRY_MS = 4000;

/** Calls `onChange({answer, outlook})` at first and whenever either differs, and after each read `onRead` with its error, if any. */
export function followGalaxy({ season, signedIn, onChange, onRead }) {
  let known;
  let reading = false;
  let outdated = false;
  let retry;

  async function read() {
    outdated = reading;
    if (reading) return;
    reading = true;
    clearTimeout(retry);
    let fresh;
    try {
      // The browser sends the ETag, so an unchanged galaxy is not downloaded again.
      const [answer, outlook] = await Promise.all([get(`galaxy/?season=${season}`), signedIn ? readOutlook(season) : undefined]);
      fresh = { answer, outlook };
      onRead();
    } catch (error) {
      onRead(error);
      retry = setTimeout(read, RETRY_MS);
    }
    reading = false;
    if (outdated) read();
    const text = JSON.stringify(fresh);
    if (!fresh || text === known) return;
    known = text;
    onChange(fresh);
  }

  document.addEventListener("planetwars:news", read);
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
