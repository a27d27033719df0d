import assert from "node:assert/strict";
import { test } from "node:test";
import { completed, mentionAt } from "../../static/js/mentions/typing.js";

const atEnd = (/** @type {string} */ text) => mentionAt(text, text.length);

test("a mention runs from its sign to the caret, over a name's spaces", () => {
  assert.deepEqual(["go @", "go @bo", "(#Alpha Ce", "@ada #Ве"].map(atEnd), ["@", "@bo", "#Alpha Ce", "#Ве"]);
  assert.equal(mentionAt("@bob later", 3), "@bo");
});

test("an address, a heading, another line and a long sentence are none", () => {
  const texts = ["me@exam", "https://x.org/#top", "# Plan", "@bob\nhi", "@bob please join us now"];
  assert.deepEqual(texts.map(atEnd), ["", "", "", "", ""]);
});

test("completing replaces what was typed and keeps the rest", () => {
  assert.deepEqual(completed("hit #al now", 7, "#Alpha Centauri"), { text: "hit #Alpha Centauri now", caret: 20 });
});
