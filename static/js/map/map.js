// The map's state, and how its parts act on each other.
import { parameter, setParameter } from "./address.js";
import { Camera } from "./camera.js";
import { Galaxy } from "./galaxy.js";
import { watchKeys, ZOOM_STEP } from "./keyboard.js";
import { Markers } from "./markers.js";
import { palette } from "./palette.js";
import { Panel } from "./panel.js";
import { watchPointer } from "./pointer.js";
import { Scene } from "./scene.js";
import { Screen } from "./screen.js";
import { watchSearch } from "./search.js";
import { readTimelapse } from "./source.js";
import { watchTimelapse } from "./timelapse.js";

const part = (name) => document.getElementById(`map-${name}`);

export class GalaxyMap {
  #state;
  #selectedId;

  constructor(root, { answer, outlook }) {
    const galaxy = new Galaxy(answer);
    const canvas = part("canvas");
    this.root = root;
    this.panel = new Panel(part("panel"));
    this.camera = new Camera(canvas, galaxy.bounds, { clearArea: () => this.#clearArea(), onMove: () => this.screen.redraw() });
    this.markers = new Markers(part("markers"), this.camera);
    this.screen = new Screen({ canvas, sky: part("sky"), camera: this.camera, onDrawn: (...frame) => this.#drawn(...frame) });
    this.#change({ galaxy, outlook, layer: part("layers").querySelector(":checked").value });
    this.#listen(canvas);

    this.camera.overview({ glide: false });
    this.#mark(galaxy.byId.get(Number(parameter("planet"))));
    if (this.selected) this.camera.lookAt(this.selected, { glide: false });
    new ResizeObserver(() => this.#resized()).observe(canvas);
  }

  get selected() {
    return this.scene.galaxy.byId.get(this.#selectedId);
  }

  update({ answer, outlook }) {
    this.#change({ galaxy: new Galaxy(answer), outlook });
  }

  repaint() {
    this.#change({});
  }

  /** Opens a planet's panel, or without a planet closes it. `travel` is for planets chosen elsewhere than on the map. */
  async select(planet, { travel = false } = {}) {
    this.#mark(planet);
    if (!planet) return this.panel.close();
    const opened = await this.panel.open(planet);
    if (!opened) return parameter("planet") || this.#mark();
    if (travel) {
      this.root.scrollIntoView({ block: "nearest" });
      this.panel.element.focus({ preventScroll: true });
      this.camera.lookAt(planet);
    } else {
      this.camera.reveal(planet);
    }
  }

  #mark(planet) {
    this.#selectedId = planet?.id;
    this.markers.set("selected", [planet]);
    part("announcement").textContent = planet?.name ?? "";
  }

  #change(changes) {
    const before = this.scene;
    this.#state = { ...this.#state, ...changes };
    const scene = (this.scene = new Scene(this.#state, before));
    this.screen.show(scene);
    this.root.dataset.layer = scene.layer;
    this.root.classList.toggle("is-past", Boolean(scene.past));
    this.markers.set("battle", scene.galaxy.planets.filter(({ battle }) => battle));
    this.#markTargets();
    if (!before || Boolean(before.past) !== Boolean(scene.past)) return;
    const taken = scene.galaxy.planets.filter((planet) => scene.clanOf(planet)?.id !== before.clanOf(planet)?.id);
    this.markers.flash(taken, (planet) => scene.clanOf(planet)?.colour ?? palette.neutral);
  }

  #markTargets() {
    const links = document.querySelectorAll("[data-target] [data-planet]");
    this.markers.set("target", Array.from(links, (link) => this.scene.galaxy.byId.get(Number(link.dataset.planet))));
  }

  #drawn(scene, complete) {
    this.markers.follow();
    this.root.toggleAttribute("data-complete", complete);
    if (this.root.dataset.control !== scene.summary) this.root.dataset.control = scene.summary;
  }

  #resized() {
    this.screen.resize();
    if (this.camera.atOverview) this.camera.overview({ glide: false });
    else if (this.selected) this.camera.reveal(this.selected);
  }

  // The panel lies at the left of a wide map, and over the foot of a narrow one.
  #clearArea() {
    const [canvas, frame, banner] = ["canvas", "frame", "banner"].map((name) => part(name).getBoundingClientRect());
    const panel = this.panel.element?.getBoundingClientRect();
    const top = Math.max(frame.top, banner.bottom);
    let { left, bottom } = frame;
    if (panel?.right < frame.right - panel?.width / 2) left = panel.right;
    else if (panel) bottom = Math.min(bottom, panel.top);
    return { left: left - canvas.left, top: top - canvas.top, width: frame.right - left, height: Math.max(1, bottom - top) };
  }

  #listen(canvas) {
    const { camera, markers } = this;
    const currentGalaxy = () => this.scene.galaxy;
    const onPick = (planet) => this.select(planet);
    const travelTo = (planet) => this.select(planet, { travel: true });
    const leave = () => {
      canvas.focus({ preventScroll: true });
      this.select();
    };
    watchPointer({ canvas, tip: part("tip"), camera, markers, currentScene: () => this.scene, onPick });
    watchKeys({ canvas, searchField: part("search"), camera, currentGalaxy, selected: () => this.selected, onPick });
    watchSearch({ field: part("search"), list: part("found"), currentGalaxy, onPick: travelTo });
    watchTimelapse({
      bar: part("timelapse"),
      load: () => readTimelapse(currentGalaxy().season),
      onOpen: () => this.select().then(() => camera.overview()),
      onShow: (past) => this.#change({ past }),
    });

    part("zoom-in").addEventListener("click", () => camera.zoomBy(ZOOM_STEP));
    part("zoom-out").addEventListener("click", () => camera.zoomBy(1 / ZOOM_STEP));
    part("overview").addEventListener("click", () => camera.overview());
    part("layers").addEventListener("change", ({ target: { value: layer } }) => {
      setParameter("layer", layer === "control" ? null : layer);
      this.#change({ layer });
    });
    document.addEventListener("planetwars:refreshed", () => this.#markTargets());
    document.addEventListener("planetwars:pushed", ({ detail }) => detail.regions && this.#markTargets());
    document.addEventListener("keydown", ({ key, target }) => {
      if (key === "Escape" && (target === canvas || this.panel.holder.contains(target))) leave();
    });
    document.addEventListener("click", (event) => {
      const link = event.target.closest("a[data-planet]");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (link.dataset.planet) travelTo(currentGalaxy().byId.get(Number(link.dataset.planet)));
      else leave();
    });
  }
}
