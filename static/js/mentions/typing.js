// The mention that is being typed, as functions of plain values.

// A name may have a few spaces. A sign within a word, as in an email address, starts none.
const UNFINISHED = /(?<![\p{L}\p{N}_/&])[@#](?:[^\s@#]+(?: [^\s@#]*){0,2})?$/u;
const LONGEST = 41;

/**
 * What has been typed of a mention that ends at the caret, with its sign. Empty if there is none.
 * @param {string} text
 * @param {number} caret
 * @returns {string}
 */
export function mentionAt(text, caret) {
  const typed = UNFINISHED.exec(text.slice(0, caret))?.[0] ?? "";
  return typed.length <= LONGEST ? typed : "";
}

/**
 * The text with the mention at the caret completed, and where the caret is then.
 * @param {string} text
 * @param {number} caret
 * @param {string} mention
 * @returns {{text: string, caret: number}}
 */
export function completed(text, caret, mention) {
  const before = `${text.slice(0, caret - mentionAt(text, caret).length)}${mention} `;
  return { text: before + text.slice(caret).replace(/^ /, ""), caret: before.length };
}
