// Choosing the picture behind the map, and moving it into place.
import { gettext } from "../i18n.js";
import { boundsOf } from "../map/galaxy.js";
import { input, onClick, part } from "./page.js";

/** @import {Backdrop} from "./draft.js" */
/** @import {Editor} from "./editor.js" */

const OVERHANG = 1.2;
const MOST_BYTES = 10 * 2 ** 20;
const MOST_PIXELS = 8192;
const SIDES = /** @type {const} */ (["left", "top", "width"]);

/** @param {Editor} editor */
export function watchBackdropPanel(editor) {
  const chooser = input("id_picture");
  /** @type {Map<string, File>} Each picture that was chosen, so that undo can go back to it. */
  const files = new Map();
  const lay = (/** @type {Backdrop | null} */ backdrop) => editor.commit({ ...editor.draft, backdrop });

  editor.listeners.push(() => {
    const { backdrop } = editor.draft;
    const [file, chosen] = [files.get(backdrop?.url ?? ""), new DataTransfer()];
    if (file) chosen.items.add(file);
    chooser.files = chosen.files;
    part("editor-backdrop").hidden = !backdrop;
    for (const side of SIDES) input(`backdrop-${side}`).value = backdrop ? (backdrop[side] * 100).toFixed(1) : "";
  });

  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (!file) return editor.refresh();
    const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
    await image.decode().catch(() => {});
    if (!image.naturalWidth || file.size > MOST_BYTES || Math.max(image.naturalWidth, image.naturalHeight) > MOST_PIXELS) {
      return editor.refresh(gettext("That is not a PNG, JPEG or WebP picture of up to 10 MB and 8,192 pixels."));
    }
    const { left, top, right, bottom } = boundsOf(editor.draft.planets.values());
    const scale = OVERHANG * Math.max((right - left) / image.naturalWidth, (bottom - top) / image.naturalHeight);
    const [width, height] = [image.naturalWidth * scale, image.naturalHeight * scale];
    files.set(image.src, file);
    lay({ url: image.src, left: (left + right - width) / 2, top: (top + bottom - height) / 2, width, height });
    editor.view.camera.overview();
  });

  for (const side of SIDES) {
    const field = input(`backdrop-${side}`);
    field.addEventListener("change", () => {
      const [{ backdrop }, value] = [editor.draft, field.valueAsNumber / 100];
      if (!backdrop || Number.isNaN(value) || !field.reportValidity()) return editor.refresh();
      lay({ ...backdrop, [side]: value, height: side === "width" ? (backdrop.height * value) / backdrop.width : backdrop.height });
    });
  }
  onClick("backdrop-remove", () => lay(null));
  part("editor-backdrop").addEventListener("submit", (event) => event.preventDefault());
}
