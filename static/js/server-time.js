// The server's time, since the device's may be minutes out.
import { get } from "./api.js";

const CHECK_MS = 1000;
const JUMP_MS = 1000;

const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const deviceDrift = () => Date.now() - performance.now();

// A page from the history carries the time at which it was first fetched.
let known = navigation?.type !== "back_forward";
let drift = deviceDrift();
let skew = known ? Date.parse(document.body.dataset.now ?? "") - drift - (navigation?.responseStart ?? 0) || 0 : 0;
let asking = false;

export const serverNow = () => Date.now() + skew;

async function keepInStep() {
  // The device has slept, or its clock has been set.
  if (Math.abs(deviceDrift() - drift) > JUMP_MS) known = false;
  if (known || asking || document.hidden) return;
  asking = true;
  drift = deviceDrift();
  const answer = await get("time/", {}).catch(() => null);
  // The way back counts as no time, as for a page: a slow request mostly waits before the server reads its clock.
  if (answer) skew = Date.parse(answer.now) - Date.now();
  known = Boolean(answer);
  asking = false;
}

setInterval(keepInStep, CHECK_MS);
keepInStep();
