// Offers names as buttons beneath a text in which a mention is being typed.
import { get } from "../api.js";
import { element } from "../dom.js";
import { completed, mentionAt } from "./typing.js";

const PAUSE_MS = 150;

/** @param {HTMLElement} list its `data-mentions` is the query that names the thread, if it is one */
function offerNames(list) {
  const field = /** @type {HTMLTextAreaElement} */ (list.closest("form")?.querySelector("textarea"));
  const typed = () => mentionAt(field.value, field.selectionStart);
  let timer = 0;

  /** @param {string} mention */
  function choice(mention) {
    const button = element("button", { type: "button", class: "button button--small" }, element("bdi", { class: "truncate" }, mention));
    button.addEventListener("click", () => {
      const { text, caret } = completed(field.value, field.selectionStart, mention);
      field.value = text;
      field.setSelectionRange(caret, caret);
      field.focus();
      list.replaceChildren();
    });
    return button;
  }

  async function ask() {
    const start = typed();
    // Names can be typed in full, so a failure only offers none.
    const answer = start && (await get(`mentions/?start=${encodeURIComponent(start)}&${list.dataset.mentions}`).catch(() => null));
    if (start === typed()) list.replaceChildren(...(answer ? answer.mentions.map(choice) : []));
  }

  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = window.setTimeout(ask, PAUSE_MS);
  });
  // Or a phone would close its keyboard, and the buttons would move from under the finger.
  list.addEventListener("mousedown", (event) => event.preventDefault());
}

for (const list of document.querySelectorAll("[data-mentions]")) offerNames(/** @type {HTMLElement} */ (list));
