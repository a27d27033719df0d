// The home page's script.
import { loadSprites } from "../art.js";
import { GalaxyMap } from "./map.js";
import { forgetWidths, STYLES } from "./paint/labels.js";
import { showPlans } from "./plans.js";
import { season } from "./season.js";
import { followGalaxy } from "./source.js";

const root = document.getElementById("map");
const status = document.getElementById("map-status");
// Labels are measured. On a slow line the map is drawn before their fonts have come, and again after.
const FONT_PATIENCE_MS = 100;
const fonts = Promise.allSettled(Object.values(STYLES).map(({ font }) => document.fonts.load(font)));
// If art or fonts fail, the map does without.
const ready = Promise.allSettled([loadSprites("emblems", "icons"), Promise.race([fonts, new Promise((resolve) => setTimeout(resolve, FONT_PATIENCE_MS))])]);
fonts.then(() => {
  forgetWidths();
  window.galaxyMap?.repaint();
});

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
