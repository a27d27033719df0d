// The home page's script.
import { loadSprites } from "../art.js";
import { GalaxyMap } from "./map.js";
import { STYLES } from "./paint/labels.js";
import { showPlans } from "./plans.js";
import { season } from "./season.js";
import { followGalaxy } from "./source.js";

const root = document.getElementById("map");
const status = document.getElementById("map-status");
// Labels are measured, so their fonts come first. If art or fonts fail, the map does without.
const ready = Promise.allSettled([loadSprites("emblems", "icons"), ...Object.values(STYLES).map(({ font }) => document.fonts.load(font))]);

followGalaxy({
  season,
  signedIn: "signedIn" in root.dataset,
  async onChange(data) {
    await ready;
    if (window.galaxyMap) window.galaxyMap.update(data);
    else showPlans((window.galaxyMap = new GalaxyMap(root, data)));
  },
  onRead(error) {
    status.hidden = !error;
    status.textContent = error?.detail ?? "";
  },
});
