// Tells the server the reader's time zone, which it needs to sort attacks into days and to label turns.
import { refresh } from "../live.js";

const A_YEAR = 365 * 24 * 3600;
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const shown = document.querySelector("[data-zone]")?.dataset.zone;

if (zone && shown !== zone) {
  document.cookie = `time_zone=${zone}; path=/; max-age=${A_YEAR}; samesite=lax`;
  // A failure leaves the times right, only in another zone.
  if (shown && !document.body.dataset.timeZone) refresh().catch(() => {});
}
