import { sprite } from "../art.js";
import { element } from "../dom.js";
import { gettext } from "../i18n.js";
import { palette } from "./palette.js";

const SIZE = 16;

/** A clan's emblem and name as an element; for no clan, "Neutral". */
export function clanMark(clan, text = clan?.name ?? gettext("Neutral")) {
  const emblem = clan?.icon
    ? element("img", { class: "emblem", src: clan.icon, width: SIZE, height: SIZE, alt: "" })
    : sprite(`emblem-${clan?.emblem ?? "neutral"}`, { size: SIZE, colour: clan?.colour ?? palette.neutral, className: "emblem" });
  return element("span", { class: "clan-mark" }, emblem, element("bdi", { class: "truncate" }, text));
}
