// The panel beside the board: its tabs, and the chat.
import { get, post } from "../api.js";
import { toast } from "../dialogs.js";
import { element } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { toneOf } from "./cast.js";
import { address } from "./feed.js";

const BUBBLE_MS = 6000;

export class Talk {
  #messages = new Map();
  // A fetch that was under way must not bring back what has been removed since.
  #removed = new Set();
  #unread = 0;
  list = document.getElementById("chat");
  bubble = document.getElementById("bubble");
  form = document.getElementById("chat-form");

  constructor() {
    const tabs = [...document.getElementById("talk-tabs").children];
    for (const tab of tabs) tab.addEventListener("click", () => this.#open(tab, tabs));
    this.form?.addEventListener("submit", (event) => this.#send(event));
    this.form?.addEventListener("keydown", (event) => event.key === "Escape" && event.target.blur());
  }

  get #showing() {
    return !this.list.closest("[hidden]");
  }

  #open(chosen, tabs) {
    for (const tab of tabs) {
      tab.ariaPressed = tab === chosen;
      document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
    }
    if (!this.#showing) return;
    this.#countUnread(0);
    this.list.scrollTop = this.list.scrollHeight;
    this.form?.elements.text.focus();
  }

  #countUnread(count) {
    this.#unread = count;
    Object.assign(document.getElementById("unread"), { hidden: !count, textContent: count });
  }

  async #send(event) {
    event.preventDefault();
    const field = this.form.elements.text;
    const text = field.value;
    field.value = "";
    try {
      this.#add(await post(address("chat/"), { text }));
    } catch (error) {
      field.value ||= text;
      toast(error.message, "error");
    }
  }

  /** Fetches what was said while the page was not listening. If that fails, so has the socket, which asks again. */
  async load() {
    const { results } = await get(address("chat/")).catch(() => ({ results: [] }));
    for (const message of results.reverse()) this.#add(message);
  }

  /** A message of the battle's socket. */
  hear({ type, id, message }) {
    if (type === "chat") {
      this.#add(message);
      if (message.side) this.#callOut(message.id);
    }
    if (type !== "chat_removed") return;
    this.bubble.replaceChildren();
    this.#messages.get(id)?.remove();
    this.#messages.delete(id);
    this.#removed.add(id);
  }

  // The chat is behind a tab, or below the fold. Spectators do not get to cover the board.
  #callOut(id) {
    if (!this.#messages.has(id) || this.form?.contains(document.activeElement)) return;
    const copy = this.#messages.get(id).cloneNode(true);
    this.bubble.replaceChildren(copy);
    setTimeout(() => copy.remove(), BUBBLE_MS);
  }

  #add({ id, username, side, text }) {
    if (this.#messages.has(id) || this.#removed.has(id)) return;
    const name = side ? username : interpolate(gettext("%(name)s (watching)"), { name: username });
    const line = element("p", {}, element("bdi", { class: `talk__name ${side ? toneOf(side) : "tone-ruin"}` }, name), " ", element("bdi", {}, text));
    const later = [...this.#messages.keys()].filter((other) => other > id);
    this.list.insertBefore(line, this.#messages.get(Math.min(...later)) ?? null);
    this.#messages.set(id, line);
    this.list.scrollTop = this.list.scrollHeight;
    if (!this.#showing) this.#countUnread(this.#unread + 1);
  }
}
