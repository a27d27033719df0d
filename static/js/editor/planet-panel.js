// The form of the chosen planet.
import { icon } from "../art.js";
import { element } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { buildableOn } from "./draft.js";
import { input, onClick, part } from "./page.js";

/** @import {Planet, Structure} from "./draft.js" */
/** @import {Editor} from "./editor.js" */

const TEXTS = /** @type {const} */ ([["planet-name", "name"], ["planet-owner", "owner"], ["planet-map", "external_map"]]);

/** @param {Editor} editor */
export function watchPlanetPanel(editor) {
  const { stored, canvas } = editor.view;
  const form = part("editor-planet");

  /**
   * @param {string} label
   * @param {() => void} act
   * @param {string} nextFocus The button goes with its row.
   */
  function removeButton(label, act, nextFocus) {
    const button = element("button", { type: "button", "aria-label": label, title: label }, icon("close"));
    button.addEventListener("click", () => {
      act();
      part(nextFocus).focus();
    });
    return button;
  }

  /**
   * @param {Planet} planet
   * @param {Structure} structure
   * @param {number} index
   */
  function structureRow(planet, structure, index) {
    const { name, kind, incomes } = stored.types[structure.type];
    const replace = (/** @type {Structure[]} */ ...others) => editor.change({ structures: planet.structures.toSpliced(index, 1, ...others) });
    const options = incomes.map((_income, below) => element("option", { selected: below + 1 === structure.level }, String(below + 1)));
    const levels = element("select", { id: `planet-level-${index}`, "aria-label": interpolate(gettext("Level of %(name)s"), { name }) }, ...options);
    levels.addEventListener("change", () => {
      replace({ ...structure, level: Number(levels.value) });
      part(levels.id).focus();
    });
    const remove = kind !== "wormhole" && removeButton(interpolate(gettext("Remove %(name)s"), { name }), replace, "planet-new-structure");
    return element("li", {}, name, incomes.length > 1 && levels, remove);
  }

  /**
   * @param {Planet} planet
   * @param {Planet} other
   */
  function linkRow(planet, other) {
    const label = interpolate(gettext("Remove the link to %(name)s"), { name: other.name });
    return element("li", {}, icon("link"), element("bdi", {}, other.name), removeButton(label, () => editor.toggleLink(planet.id, other.id), "planet-link"));
  }

  /** @type {Planet | undefined} */
  let shown;
  let shownLinks = editor.draft.links;
  editor.listeners.push(() => {
    const planet = editor.selected;
    [form.hidden, part("editor-nothing").hidden] = [!planet, Boolean(planet)];
    if (!planet) return;
    for (const [id, key] of TEXTS) input(id).value = planet[key];
    input("planet-chickens").checked = planet.chickens;
    part("planet-link").setAttribute("aria-pressed", String(editor.linkFrom !== undefined));
    // Leaving the name's field for a button in these lists commits the name. The button must outlive that, or its click is lost.
    if (planet.id === shown?.id && planet.structures === shown.structures && editor.draft.links === shownLinks) return;
    [shown, shownLinks] = [planet, editor.draft.links];
    part("planet-structures").replaceChildren(...planet.structures.map((structure, index) => structureRow(planet, structure, index)));
    part("planet-links").replaceChildren(...editor.neighboursOf(planet.id).map((other) => linkRow(planet, other)));
    const buildable = buildableOn(planet, stored);
    part("planet-new-structure").replaceChildren(...buildable.map((key) => element("option", { value: key }, stored.types[key].name)));
    input("planet-build").disabled = !buildable.length;
  });

  for (const [id, key] of TEXTS) {
    part(id).addEventListener("change", () => {
      const value = input(id).value.trim();
      if (value || key !== "name") editor.change({ [key]: value });
      else editor.refresh();
    });
  }
  part("planet-chickens").addEventListener("change", () => editor.change({ chickens: input("planet-chickens").checked }));
  onClick("planet-build", () => editor.change({ structures: [...(editor.selected?.structures ?? []), { type: input("planet-new-structure").value, level: 1, site: null }] }));
  onClick("planet-link", () => editor.beginLink());
  onClick("planet-remove", () => editor.remove());
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("keydown", ({ key }) => key === "Escape" && canvas.focus());
}
