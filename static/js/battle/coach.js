// The guided battle: lessons that point at a control and wait for the player, and remarks on what then happens.
import { element } from "../dom.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { ownSide, setting, unitName } from "./cast.js";

// The cheapest unit that fights at close quarters, and the one that shoots furthest.
function examples([shop]) {
  const byPrice = shop.units.toSorted((a, b) => a.price - b.price);
  return { melee: byPrice.find((offer) => offer.range === 1) ?? byPrice[0], ranged: byPrice.toSorted((a, b) => b.range - a.range)[0] };
}

const ordered = (wanted) => (event) => event.type === "battle:planned" && event.detail.orders.some(wanted);
const endedTurn = (event) => event.type === "turn" && event.detail.before.to_move === ownSide;
const happened = (kind) => (event) => event.type === "turn" && event.detail.happenings.some((each) => each.kind === kind);

/** `target` is what to point at. A lesson without `until` waits for its button. */
function lessons(battle) {
  const { melee, ranged } = examples(battle.options);
  const reach = (type) => battle.options[0].units.find((offer) => offer.type === type)?.range;
  const card = ({ type }) => `.offer[data-unit="${type}"]`;
  return [
    { title: gettext("The goal."), text: gettext("Bring the enemy base to 0 health before yours falls. Your units march along the lanes by themselves; you decide what to send where."), target: "#base-defender, .board__base--defender" },
    { title: gettext("Choose a unit."), text: interpolate(gettext("Units cost gold. Pick the %(unit)s: it is cheap and fights at close quarters."), { unit: unitName(melee.type) }), target: card(melee), until: (event) => event.type === "battle:chosen" || ordered((order) => order.deploy)(event) },
    { title: gettext("Deploy it."), text: gettext("Pick a lane. The unit appears on your base field, where nothing can hurt it."), target: ".lane__slot", until: ordered((order) => order.deploy) },
    { title: gettext("Buy income."), text: gettext("You get gold every turn. More income early pays for an army later. Until you end the turn, Undo takes any order back."), target: "[data-upgrade=income]", until: ordered((order) => order.upgrade === "income") },
    { title: gettext("End the turn."), text: gettext("The arrow shows where your unit will march. Then the enemy moves."), target: "#end-turn", until: endedTurn },
    { title: gettext("Know your enemy."), text: gettext("Point at a unit, or tap it, to see its range. Its two figures are its health and its damage."), target: ".token--defender", until: (event) => event.type === "battle:inspected" },
    ...(setting.counter_percent ? [{ title: gettext("Answer with a counter."), text: interpolate(gettext("A unit deals %(percent)s percent more damage to the lines that it is strong against. Its card names them, and those it is weak against."), { percent: setting.counter_percent }), target: "#shop" }] : []),
    ...(setting.siege_damage ? [{ title: gettext("Hold your half."), text: interpolate(gettext("Each lane with an enemy on the fields of your colour costs your base %(damage)s health a turn. Your units do the same in the enemy's half."), { damage: setting.siege_damage }), target: null }] : []),
    { title: gettext("Add fire support."), text: interpolate(gettext("The %(unit)s shoots %(range)s fields, past its friends. Deploy it behind your first unit when you have the gold."), { unit: unitName(ranged.type), range: ranged.range }), target: card(ranged), until: ordered((order) => reach(order.deploy) > 1) },
    { title: gettext("Read the forecast."), text: gettext("End turns until the armies meet. Red marks show the damage that ending the turn will do, and a cross who will fall."), target: "#end-turn", until: happened("kill") },
    { title: gettext("First blood."), text: interpolate(gettext("Each kill pays %(gold)s gold. A melee unit strikes back at its neighbour, even as it dies, so shooting from afar is safer."), { gold: setting.kill_reward }), target: "#purse" },
    { title: gettext("Grow stronger."), text: gettext("Damage and health upgrades improve the units you deploy afterwards. Buy one when no lane needs help."), target: "[data-upgrade=damage], [data-upgrade=health]", until: ordered((order) => ["damage", "health"].includes(order.upgrade)) },
    { title: gettext("Now win."), text: gettext("Block every lane that the enemy uses, and push where it is weak."), target: null },
  ];
}

/** The keys that press what a lesson points at. */
function keysOf(nodes) {
  const keys = nodes.flatMap((node) => node.closest("[aria-keyshortcuts]")?.getAttribute("aria-keyshortcuts").split(" ")[0] ?? []);
  if (!keys.length || !document.getElementById("shortcuts-on").checked) return [];
  return [ngettext("Key:", "Keys:", keys.length), ...keys.flatMap((key) => [" ", element("kbd", {}, key)])];
}

function warning({ state }) {
  const enemies = state.pieces.filter((piece) => piece.side !== ownSide && piece.field < setting.length / 2);
  const unopposed = enemies.find(({ lane }) => !state.pieces.some((piece) => piece.side === ownSide && piece.lane === lane));
  return unopposed && interpolate(gettext("Careful: nothing stops the enemy in lane %(lane)s."), { lane: unopposed.lane + 1 });
}

export function runCoach(feed) {
  if (!feed.battle.options.length) return;
  const panel = document.getElementById("coach");
  const part = (name) => panel.querySelector(`[data-part="${name}"]`);
  const course = lessons(feed.battle);
  const shelf = `planetwars.lesson.${setting.id}`;
  let at = Number(sessionStorage.getItem(shelf));

  function show() {
    const lesson = feed.battle.state.winner ? null : course[at];
    for (const node of document.querySelectorAll(".is-pointed")) node.classList.remove("is-pointed");
    panel.hidden = !lesson;
    if (!lesson) return;
    const pointed = lesson.target ? [...document.querySelectorAll(lesson.target)] : [];
    for (const node of pointed) node.classList.add("is-pointed");
    if (part("keys").dataset.lesson !== String(at)) part("keys").replaceChildren(...keysOf(pointed));
    part("keys").dataset.lesson = at;
    const texts = {
      step: `${at + 1}/${course.length}`,
      title: lesson.title,
      text: [lesson.text, warning(feed.battle)].filter(Boolean).join(" "),
      next: lesson.until ? gettext("Skip") : at === course.length - 1 ? gettext("Close") : gettext("Next"),
    };
    for (const [name, words] of Object.entries(texts)) if (part(name).textContent !== words) part(name).textContent = words;
    part("next").classList.toggle("button--primary", !lesson.until);
  }

  function goTo(lesson) {
    at = lesson;
    sessionStorage.setItem(shelf, at);
    show();
  }

  // A player who runs ahead of the opening lessons is not held back by them.
  function react(event) {
    const opening = course.findIndex((lesson) => lesson.until === endedTurn);
    const last = Math.max(at, opening);
    const done = course.findLastIndex((lesson, index) => index >= at && index <= last && lesson.until?.(event));
    if (done >= 0) goTo(done + 1);
  }

  part("next").addEventListener("click", () => goTo(at + 1));
  for (const type of ["battle:chosen", "battle:planned", "battle:inspected"]) document.addEventListener(type, react);
  feed.addEventListener("turn", react);
  feed.addEventListener("settled", show);
  show();
}
