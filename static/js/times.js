// Countdowns, and times in the reader's own zone.
import { gettext, interpolate, language } from "./i18n.js";
import { serverNow } from "./server-time.js";

const STYLES = {
  datetime: { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" },
  date: { weekday: "short", day: "numeric", month: "short", year: "numeric" },
  time: { hour: "2-digit", minute: "2-digit" },
  full: { dateStyle: "full", timeStyle: "long" },
};
const locale = navigator.languages.find((tag) => tag.startsWith(language) && !tag.includes("@")) ?? language;
const timeZone = knownZone(document.body.dataset.timeZone);
const formats = Object.fromEntries(
  Object.entries(STYLES).map(([name, options]) => [name, new Intl.DateTimeFormat(locale, { ...options, timeZone })]),
);
const relative = new Intl.RelativeTimeFormat(language, { numeric: "auto", style: "narrow" });

/** The zone that the player chose, unless this browser has not heard of it. */
function knownZone(name) {
  try {
    return name ? new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions().timeZone : undefined;
  } catch {
    return undefined;
  }
}

export function formatDuration(milliseconds) {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  const two = (value) => String(value).padStart(2, "0");
  if (days) return interpolate(gettext("%(days)s d %(hours)s h"), { days, hours });
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** `style` is datetime, date, time, full or relative. */
export function formatTime(moment, style = "datetime") {
  const date = new Date(moment);
  if (style !== "relative") return (formats[style] ?? formats.datetime).format(date);
  const seconds = (date - serverNow()) / 1000;
  for (const [unit, length] of [["day", 86400], ["hour", 3600], ["minute", 60]]) {
    if (Math.abs(seconds) >= length) return relative.format(Math.trunc(seconds / length), unit);
  }
  return relative.format(0, "second");
}

export function showTimes(root = document, selector = "time[data-local], time[data-countdown]") {
  for (const element of root.querySelectorAll(selector)) {
    const moment = Date.parse(element.dateTime);
    if (Number.isNaN(moment)) continue;
    const counting = "countdown" in element.dataset;
    const written = counting ? formatDuration(moment - serverNow()) : formatTime(moment, element.dataset.local);
    if (element.textContent === written) continue;
    element.textContent = written;
    element.title = formatTime(moment, "full");
  }
}
