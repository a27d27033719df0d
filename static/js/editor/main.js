// Draws the galaxy of an admin page, and makes it an editor if the page has that form.
import { loadSprites } from "../art.js";
import { watchKeys } from "../map/keyboard.js";
import { STYLES } from "../map/paint/labels.js";
import { watchBackdropPanel } from "./backdrop-panel.js";
import { watchKeyboard, watchPointer } from "./controls.js";
import { draftOf, withEdits } from "./draft.js";
import { Editor } from "./editor.js";
import { input, part } from "./page.js";
import { watchPlanetPanel } from "./planet-panel.js";
import { DraftView } from "./view.js";

// Labels are measured, so their fonts come first.
await Promise.allSettled([loadSprites("emblems", "icons"), ...Object.values(STYLES).map(({ font }) => document.fonts.load(font))]);

/** @type {import("./draft.js").Stored} */
const stored = JSON.parse(part("draft-galaxy").textContent ?? "");
const first = draftOf(stored);
const refused = input("id_edits")?.value;
const resumed = refused ? withEdits(first, JSON.parse(refused)) : first;
// The frame of a picture that was not kept does not fit the stored one.
const draft = document.getElementById("picture-dropped") ? { ...resumed, backdrop: first.backdrop } : resumed;
const view = new DraftView(stored, draft);

if (part("editor-save")) {
  const editor = new Editor(view, first, draft);
  for (const watch of [watchPointer, watchKeyboard, watchPlanetPanel, watchBackdropPanel]) watch(editor);
  editor.refresh();
} else {
  const { canvas, camera } = view;
  watchKeys({ canvas, searchField: canvas, camera, currentGalaxy: () => view.galaxy, selected: () => undefined, onPick: (/** @type {object} */ planet) => camera.lookAt(planet) });
}
Object.assign(window, { draftView: view });
