import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { newestLines, topicsOf, unpack, withChanges } from "../../static/js/live/updates.js";

test("a region without topics has those of its page", () => {
  assert.deepEqual(topicsOf(["hud", "", "me turn", ""], "news me"), ["hud", "me", "news", "turn"]);
  assert.deepEqual(topicsOf([""], ""), []);
});

test("changes replace their planets and leave the others", () => {
  const galaxy = { season: 1, planets: [{ id: 1, clan: null }, { id: 2, clan: 7 }], clans: [7] };
  assert.deepEqual(withChanges(galaxy, { planets: [{ id: 1, clan: 8 }], clans: [7, 8] }), {
    season: 1,
    planets: [{ id: 1, clan: 8 }, { id: 2, clan: 7 }],
    clans: [7, 8],
  });
  assert.equal(galaxy.planets[0].clan, null);
});

test("a feed keeps its newest lines, each once", () => {
  const lines = [9, 100, 10, 9, 3].map((number) => ({ id: `event-${number}` }));
  assert.deepEqual(newestLines(lines, 3).map(({ id }) => id), ["event-100", "event-10", "event-9"]);
});

test("text and gzip unpack alike", async () => {
  const text = JSON.stringify({ name: "Röte" });
  assert.deepEqual(await unpack(new Uint8Array(gzipSync(text)).buffer), await unpack(text));
});
