// Keeps the page current. A push only says that there is news; one fetch of the page then updates every [data-live].
import { Idiomorph } from "../vendor/idiomorph/idiomorph.esm.js";
import { connect } from "./socket.js";
import { showTimes } from "./times.js";

const LEAST_GAP_MS = 1500;
const RETRY_MS = 5000;
const NOTE_AFTER_MS = 2500;
const FIELD_STATE = new Set(["value", "checked", "selected"]);

const posted = "posted" in document.body.dataset;
const edited = new WeakSet();
let latest = Number(document.body.dataset.latestEvent);
let pending = false;
let busy = false;
let noteTimer;

document.addEventListener("input", (event) => edited.add(event.target));
document.addEventListener("reset", (event) => [...event.target.elements].forEach((field) => edited.delete(field)));

// After a refused form, the values that the server echoed are the player's too.
function holdsInput(element) {
  const field = element.closest("select, textarea, input:not([type=hidden])");
  if (!field) return false;
  const group = field.type === "radio" ? [...document.getElementsByName(field.name)] : [field];
  return posted || group.some((member) => edited.has(member) || member === document.activeElement);
}

const callbacks = {
  beforeNodeMorphed(node) {
    if (!(node instanceof Element)) return true;
    const refused = node.matches("form") && node.querySelector(".errorlist");
    return !refused && !node.matches("[data-live-keep], [data-chart]") && !(node.matches("textarea") && holdsInput(node));
  },
  beforeAttributeUpdated(name, element) {
    return name !== "open" && name !== "style" && !(FIELD_STATE.has(name) && holdsInput(element));
  },
};

/** Fetches the page again and morphs its live regions. */
export async function refresh() {
  const regions = document.querySelectorAll("[data-live][id]");
  const address = document.body.dataset.refreshUrl ?? location.href;
  const response = await fetch(address, { headers: { "X-Live-Refresh": "1" }, cache: "no-store" });
  if (response.status >= 500) throw new Error(`The page answered ${response.status}.`);
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  showTimes(page);
  for (const region of regions) {
    const fresh = page.getElementById(region.id);
    if (!fresh || region.parentElement?.closest("[data-live][id]")) continue;
    Idiomorph.morph(region, document.adoptNode(fresh), { callbacks });
    window.htmx?.process(region);
  }
  document.dispatchEvent(new CustomEvent("planetwars:refreshed"));
}

async function announce() {
  pending = true;
  if (busy || document.hidden) return;
  pending = false;
  busy = true;
  let gap = LEAST_GAP_MS;
  document.dispatchEvent(new CustomEvent("planetwars:news", { detail: { latest } }));
  try {
    await refresh();
  } catch {
    pending = true;
    gap = RETRY_MS;
  }
  setTimeout(() => {
    busy = false;
    if (pending) announce();
  }, gap);
}

const note = document.getElementById("reconnecting");

connect("/ws/events/", {
  onMessage(message) {
    if (!(message.latest > latest)) return;
    latest = message.latest;
    announce();
  },
  onOpen({ reconnected }) {
    clearTimeout(noteTimer);
    noteTimer = undefined;
    note.hidden = true;
    if (reconnected) announce();
  },
  onClose() {
    noteTimer ??= setTimeout(() => (note.hidden = false), NOTE_AFTER_MS);
  },
});

document.addEventListener("visibilitychange", () => document.hidden || announce());
