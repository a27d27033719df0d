// A combobox that finds planets by their name, system, clan or owner. Without scripts its form searches the table.
import { element } from "../dom.js";
import { gettext } from "../i18n.js";
import { clanMark } from "./clans.js";

const MOST_RESULTS = 8;

const plain = (text = "") => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

function matches(galaxy, query) {
  const rankOf = (planet) => {
    const [name, clan] = [plain(planet.name), galaxy.clans.get(planet.clan)];
    const others = [planet.system, clan?.name, clan?.tag, galaxy.players.get(planet.owner)?.username];
    return [name === query, name.startsWith(query), name.includes(query), others.some((text) => plain(text).includes(query))].indexOf(true);
  };
  return galaxy.planets
    .map((planet) => ({ planet, rank: rankOf(planet) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_RESULTS)
    .map(({ planet }) => planet);
}

export function watchSearch({ field, list, currentGalaxy, onPick }) {
  let found = [];
  let active = 0;

  function open(isOpen) {
    list.hidden = !isOpen;
    field.setAttribute("aria-expanded", isOpen);
    if (!isOpen) field.removeAttribute("aria-activedescendant");
  }

  function activate(index) {
    active = (index + found.length) % found.length;
    [...list.children].forEach((option, place) => option.setAttribute("aria-selected", place === active));
    field.setAttribute("aria-activedescendant", list.children[active].id);
  }

  function pick(planet) {
    field.value = "";
    found = [];
    open(false);
    onPick(planet);
  }

  function search() {
    const [galaxy, query] = [currentGalaxy(), plain(field.value)];
    found = query ? matches(galaxy, query) : [];
    const options = found.map((planet) => {
      const clan = galaxy.clans.get(planet.clan);
      const option = element("li", { role: "option", id: `found-${planet.id}` }, element("bdi", { class: "truncate" }, planet.name), clanMark(clan, clan?.tag));
      option.addEventListener("click", () => pick(planet));
      return option;
    });
    const nothing = element("li", { role: "option", "aria-disabled": "true", class: "muted" }, gettext("No planet matches."));
    list.replaceChildren(...(options.length ? options : [nothing]));
    open(Boolean(query));
    if (found.length) activate(0);
  }

  field.addEventListener("input", search);
  field.addEventListener("focus", search);
  field.addEventListener("blur", () => open(false));
  list.addEventListener("mousedown", (event) => event.preventDefault());
  field.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !found.length) return;
    event.preventDefault();
    activate(active + step);
  });
  field.form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (found.length) pick(found[active]);
  });
  // Something may have been typed while the galaxy was loading.
  if (document.activeElement === field) search();
}
