// Editing on the map itself, by pointer and by keyboard.
import { watchKeys } from "../map/keyboard.js";
import { watchSearch } from "../map/search.js";
import { part } from "./page.js";

/** @import {Editor} from "./editor.js" */

const LEAST_DRAG_PIXELS = 4;
const KEY_STEP = 0.25; // Of the usual distance between neighbours.
/** @type {Record<string, number[]>} */
const MOVES = { w: [0, -1], a: [-1, 0], s: [0, 1], d: [1, 0] };

/** @param {Editor} editor */
export function watchPointer(editor) {
  const { view } = editor;
  const { canvas } = view;
  /** @type {{id: number, from: PointerEvent, moved: boolean} | undefined} */
  let held;
  let dragged = false;

  canvas.addEventListener("pointerdown", (event) => {
    const { id } = view.under(event);
    dragged = false;
    held = id === undefined || event.button || !event.isPrimary ? undefined : { id, from: event, moved: false };
    if (held) canvas.setPointerCapture(event.pointerId);
  });
  // With a planet in hand, the map must not pan.
  for (const type of ["mousedown", "touchstart"]) part("map").addEventListener(type, (event) => held && event.stopPropagation(), { capture: true, passive: true });
  canvas.addEventListener("pointermove", (event) => {
    canvas.classList.toggle("is-on-planet", view.under(event).id !== undefined);
    if (!held) return;
    held.moved ||= Math.hypot(event.clientX - held.from.clientX, event.clientY - held.from.clientY) > LEAST_DRAG_PIXELS;
    if (held.moved) view.showPull(view.under(event), editor.neighboursOf(held.id));
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(type, (event) => {
      if (held?.moved && type === "pointerup") {
        const { x, y } = view.under(event);
        [editor.selectedId, dragged] = [held.id, true];
        editor.change({ x, y });
      }
      held = undefined;
      view.showPull();
    });
  }
  canvas.addEventListener("click", (event) => {
    if (dragged) return;
    if (event.shiftKey) editor.linkFrom ??= editor.selected?.id;
    editor.pick(view.under(event).id);
  });
  canvas.addEventListener("dblclick", (event) => {
    const spot = view.under(event);
    if (spot.id === undefined) editor.add(spot);
    part("planet-name").focus({ preventScroll: true });
  });
}

/** @param {Editor} editor */
export function watchKeyboard(editor) {
  const { view } = editor;
  const { canvas, camera } = view;
  const currentGalaxy = () => view.galaxy;
  const searchField = part("map-search");
  watchKeys({ canvas, searchField, camera, currentGalaxy, selected: () => view.galaxy.byId.get(editor.selectedId), onPick: (/** @type {{id: number}} */ { id }) => editor.select(id) });
  watchSearch({
    field: searchField,
    list: part("map-found"),
    currentGalaxy,
    onPick(/** @type {{id: number}} */ { id }) {
      editor.pick(id);
      camera.lookAt(view.galaxy.byId.get(id));
      canvas.focus({ preventScroll: true });
    },
  });

  /** @type {Record<string, () => void>} */
  const commands = {
    n: () => editor.add(),
    l: () => editor.beginLink(),
    x: () => editor.remove(),
    delete: () => editor.remove(),
    f2: () => part("planet-name").focus(),
    escape: () => editor.pick(editor.linkFrom),
  };
  canvas.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const planet = editor.selected;
    if (event.ctrlKey || event.metaKey || event.altKey || !(commands[key] || (MOVES[key] && planet))) return;
    event.preventDefault();
    const [dx, dy] = (MOVES[key] ?? []).map((towards) => towards * KEY_STEP * view.galaxy.unit);
    if (MOVES[key] && planet) editor.change({ x: planet.x + dx, y: planet.y + dy });
    else commands[key]();
  });
  document.addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    // A field with text has an undo of its own.
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) editor.redo();
    else editor.undo();
  });
}
