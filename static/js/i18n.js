// Translation and number formats. English pages load no catalogue, so each function has a fallback.
export const language = document.documentElement.lang || "en";

export function gettext(message) {
  return window.django?.gettext?.(message) ?? message;
}

export function pgettext(context, message) {
  return window.django?.pgettext?.(context, message) ?? message;
}

export function ngettext(singular, plural, count) {
  return window.django?.ngettext?.(singular, plural, count) ?? (count === 1 ? singular : plural);
}

/** Fills named placeholders: interpolate(gettext("Turn %(turn)s"), { turn: 3 }). */
export function interpolate(message, values) {
  return message.replace(/%\((\w+)\)[sd]|%%/g, (_, name) => (name ? String(values[name]) : "%"));
}

const plain = new Intl.NumberFormat(language);

export function formatNumber(value, options) {
  return (options ? new Intl.NumberFormat(language, options) : plain).format(value);
}

export function formatPercent(share, digits = 0) {
  return formatNumber(share, { style: "percent", maximumFractionDigits: digits });
}

/** A ruleset's `{en, de}` text in the page's language. */
export function text(value) {
  return typeof value === "string" ? value : value[language.slice(0, 2)] || value.en;
}
