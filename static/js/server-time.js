// The server's time, since the device's may be minutes out.
import { get } from "./api.js";

const CHECK_MS = 1000;
const JUMP_MS = 1000;
const SLOW_MS = 1000;
const MOST_TRIES = 4;

const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const deviceDrift = () => Date.now() - performance.now();

// A page from the history carries the time at which it was first fetched.
let known = navigation?.type !== "back_forward";
let drift = deviceDrift();
let skew = known ? Date.parse(document.body.dataset.now ?? "") - drift - (navigation?.responseStart ?? 0) || 0 : 0;
let asking = false;
let slowAnswers = 0;

export const serverNow = () => Date.now() + skew;

async function keepInStep() {
  // The device has slept, or its clock has been set.
  if (Math.abs(deviceDrift() - drift) > JUMP_MS) known = false;
  if (known || asking || document.hidden) return;
  asking = true;
  drift = deviceDrift();
  const sent = Date.now();
  const answer = await get("time/", {}).catch(() => null);
  const roundTrip = Date.now() - sent;
  if (answer) skew = Date.parse(answer.now) - sent - roundTrip / 2;
  // An answer is only as exact as it is quick, and a page that is still loading is slow to take it.
  slowAnswers = answer && roundTrip > SLOW_MS ? slowAnswers + 1 : 0;
  known = Boolean(answer) && slowAnswers % MOST_TRIES === 0;
  asking = false;
}

setInterval(keepInStep, CHECK_MS);
keepInStep();
