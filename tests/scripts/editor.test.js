import assert from "node:assert/strict";
import { test } from "node:test";
import { balanceOf, cutOff } from "../../static/js/editor/balance.js";
import { buildableOn, draftOf, editsBetween, freshId, History, withEdits, withLinkToggled, withoutPlanet, withPlanet } from "../../static/js/editor/draft.js";

const type = (kind, needsSite, ...incomes) => ({ name: kind, kind, limit: 1, needsSite, incomes });
const types = { wormhole: type("wormhole", true, 0), mine: type("mine", true, 15, 35), artefact: type("artefact", false, 0) };
const built = (...keys) => ["wormhole", ...keys].map((key) => ({ type: key, level: 1, site: null }));
const planet = (id, more) => ({ id, name: `P${id}`, x: id / 9, y: 0, owner: "", external_map: "", chickens: false, moon_of: null, sites: 6, structures: built(), ...more });
const line = () =>
  draftOf({
    planets: [planet(1, { owner: "Red", structures: built("mine") }), planet(2), planet(3, { moon_of: 2 }), planet(4, { owner: "Blue" }), planet(5, { structures: built("artefact") })],
    links: [[1, 2], [2, 3], [3, 4], [4, 5]],
    backdrop: null,
  });

test("deleting a planet takes its links, frees its moon and cuts off the smaller part", () => {
  const draft = withoutPlanet(line(), 2);
  assert.equal(draft.planets.get(3).moon_of, null);
  assert.deepEqual(cutOff(draft), [1]);
  assert.deepEqual(cutOff(withLinkToggled(draft, [5, 1])), []);
});

test("a link has no direction, and none leads to itself or to nowhere", () => {
  const draft = line();
  assert.equal(withLinkToggled(draft, [2, 1]).links.size, 3);
  assert.equal(withLinkToggled(draft, [2, 2]), draft);
  assert.equal(withLinkToggled(draft, [2, 9]), draft);
});

test("the edits hold only what changed, and bring the work back", () => {
  const stored = line();
  let draft = withPlanet(withoutPlanet(stored, 5), freshId(stored), { name: "New" });
  draft = withLinkToggled(withPlanet(draft, 2, { owner: "Red" }), [-1, 4]);
  const edits = editsBetween(stored, draft);
  assert.deepEqual({ ...edits, planets: edits.planets.map(({ id }) => id) }, { planets: [2, -1], removed: [5], linked: [[-1, 4]], unlinked: [[4, 5]], frame: null });
  assert.deepEqual(withEdits(stored, JSON.parse(JSON.stringify(edits))), draft);
});

test("a new change ends what could be redone", () => {
  const [first, second, third] = [line(), line(), line()];
  const history = new History(first);
  history.push(second);
  history.undo();
  history.undo();
  assert.ok(history.draft === first && history.canRedo && !history.canUndo);
  history.redo();
  assert.equal(history.draft, second);
  history.undo();
  history.push(third);
  assert.ok(history.draft === third && !history.canRedo);
});

test("each faction has its planets, income and distances", () => {
  const rows = balanceOf(line(), { clans: ["Red", "Blue", "Homeless"].map((name) => ({ name })), types });
  assert.deepEqual(rows.map(({ planets, income, rival, artefact }) => [planets, income, rival, artefact]), [[1, 15, 3, 4], [1, 0, 3, 1], [0, 0, undefined, undefined]]);
});

test("only what has room can be built", () => {
  assert.deepEqual(buildableOn(planet(1), { types, mostSites: 10 }), ["mine", "artefact"]);
  assert.deepEqual(buildableOn(planet(1, { sites: 1 }), { types, mostSites: 10 }), ["artefact"]);
});
