// Copies the badges of the clan's plans, which the server renders beside the map, onto their planets.
import { element } from "../dom.js";

const MOST_BADGES_A_PLANET = 3;

/** @param {{markers: import("./markers.js").Markers, scene?: any}} map */
export function showPlans(map) {
  function draw() {
    /** @type {Map<number, Node[]>} */
    const badges = new Map();
    for (const badge of document.querySelectorAll("#map-plans [data-badge]")) {
      const id = Number(badge.getAttribute("data-badge"));
      badges.set(id, [...(badges.get(id) ?? []), badge.cloneNode(true)]);
    }
    map.markers.set("plan", Array.from(badges.keys(), (id) => map.scene?.galaxy.byId.get(id)));
    for (const marker of document.querySelectorAll("#map-markers > .marker--plan")) {
      const shown = badges.get(Number(marker.getAttribute("data-planet-id")))?.slice(0, MOST_BADGES_A_PLANET) ?? [];
      marker.replaceChildren(element("div", { class: "plan-badges", "aria-hidden": "true" }, ...shown));
    }
  }
  draw();
  document.addEventListener("planetwars:refreshed", draw);
}
