// Everything that the canvas shows at one moment.
import { layOutLabels } from "./labels.js";
import { looksIn } from "./layers.js";
import { paintBackdrop } from "./paint/backdrop.js";
import { paintLabels } from "./paint/labels.js";
import { paintLinks } from "./paint/links.js";
import { Pictures } from "./paint/pictures.js";
import { paintPlanets } from "./paint/planets.js";
import { dustOf, paintDust } from "./paint/space.js";
import { paintTerritories } from "./paint/territories.js";
import { territoriesOf } from "./territories.js";

// How far beyond a tile something can lie and still reach into it, in units and pixels together.
const REACH = { units: 1, pixels: 30 };

export class Scene {
  #layout = {};

  /** `past` is a moment of the timelapse, `{control, clans}`. What has not changed is taken from the `previous` scene. */
  constructor({ galaxy, outlook, layer, past }, previous) {
    Object.assign(this, { galaxy, outlook, past, layer: past ? "control" : layer, clans: (past ?? galaxy).clans });
    this.control = past?.control ?? new Map(galaxy.planets.map(({ id, clan }) => [id, clan]));
    this.clanOf = ({ id }) => this.clans.get(this.control.get(id));
    this.summary = galaxy.planets.map(({ id }) => `${id}:${this.control.get(id) ?? 0}`).join(" ");
    this.territories = this.summary === previous?.summary ? previous.territories : territoriesOf(galaxy, this.control);
    this.dust = previous?.dust ?? dustOf(galaxy);
    this.looks = looksIn(this.layer, this);
    this.usualStrength = Math.min(1, ...galaxy.links.map(({ strength }) => strength || 1));
  }

  labelsAt(scale) {
    if (this.#layout.scale !== scale) this.#layout = { scale, labels: layOutLabels(this, scale) };
    return this.#layout.labels;
  }

  /** Paints an `area`, given in pixels from the galaxy's origin, and returns whether it had every picture. */
  paint(context, area, scale, onLoad) {
    const margin = REACH.units + REACH.pixels / scale;
    const region = {
      left: area.left / scale - margin,
      top: area.top / scale - margin,
      right: area.right / scale + margin,
      bottom: area.bottom / scale + margin,
    };
    const pictures = new Pictures(onLoad);
    const view = { scene: this, scale, area, region, pictures, labels: this.labelsAt(scale) };
    for (const paint of [this.galaxy.backdrop ? paintBackdrop : paintDust, paintTerritories, paintLinks, paintPlanets, paintLabels]) paint(context, view);
    return pictures.complete;
  }
}
