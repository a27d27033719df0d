// Keeps the page current. The server pushes what many tabs share, and says when to fetch the page for the other [data-live].
import { Idiomorph } from "../vendor/idiomorph/idiomorph.esm.js";
import { newestLines, topicsOf, unpack, withChanges } from "./live/updates.js";
import { connect } from "./socket.js";
import { showTimes } from "./times.js";

const RETRY_MS = 5000;
const NOTE_AFTER_MS = 2500;
const FIELD_STATE = new Set(["value", "checked", "selected"]);

const posted = "posted" in document.body.dataset;
const edited = new WeakSet();
const pushed = new Set();
let extraTopics = "";
let galaxy;
let watched;
let pending;
let busy = false;
let arrivals = Promise.resolve();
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

/** Fetches the page again and morphs its live regions. With the scope "regions", the server may leave out those that it pushes. */
export async function refresh(scope = "everything") {
  const regions = [...document.querySelectorAll("[data-live][id]")];
  const address = document.body.dataset.refreshUrl ?? location.href;
  const response = await fetch(address, { headers: { "X-Live-Refresh": scope }, cache: "no-store" });
  if (response.status >= 500 || response.status === 429) throw new Error(`The page answered ${response.status}.`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const { dataset } = document.body;
  const changedState = page.body.dataset.liveState !== undefined && page.body.dataset.liveState !== dataset.liveState;
  if (!response.ok && !changedState) return;
  if (changedState && response.redirected) return location.assign(response.url);
  showTimes(page);
  if (changedState) {
    dataset.liveState = page.body.dataset.liveState;
    if (!("liveRegionsOnly" in dataset)) regions.push(document.getElementById("main"));
  }
  for (const region of regions) {
    const fresh = page.getElementById(region.id);
    const inside = regions.some((other) => other !== region && other.contains(region));
    if (!fresh || inside || pushed.has(region.id)) continue;
    Idiomorph.morph(region, document.adoptNode(fresh), { callbacks });
    window.htmx?.process(region);
  }
  watch();
  document.dispatchEvent(new CustomEvent("planetwars:refreshed"));
}

/** Tells the server what the page shows now. `topics` replaces those that a script waits for. */
export function watch(topics = extraTopics) {
  extraTopics = topics;
  const { liveTopics, liveState, latestEvent } = document.body.dataset;
  const declared = Array.from(document.querySelectorAll("[data-live][id]"), ({ dataset }) => dataset.live);
  const wanted = { topics: topicsOf(topics ? [...declared, topics] : declared, liveTopics), hidden: document.hidden };
  if (JSON.stringify(wanted) === watched) return;
  const sent = socket.send({ ...wanted, language: document.documentElement.lang, state: liveState, since: Number(latestEvent) });
  watched = sent ? JSON.stringify(wanted) : undefined;
}

/** Calls `onGalaxy` with each pushed galaxy, also one that came before the map's script. */
export function followPushes(onGalaxy) {
  if (galaxy) onGalaxy(galaxy);
  document.addEventListener("planetwars:pushed", ({ detail }) => (detail.galaxy || detail.changes) && onGalaxy(galaxy));
}

async function catchUp(scope) {
  pending = pending === "everything" ? pending : scope;
  if (busy) return;
  busy = true;
  while (pending) {
    const wanted = pending;
    pending = undefined;
    document.dispatchEvent(new CustomEvent("planetwars:news"));
    try {
      await refresh(wanted);
    } catch {
      pending = "everything";
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS * (1 + Math.random())));
    }
  }
  busy = false;
}

function parse(html) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  showTimes(body);
  return body;
}

function take(message) {
  for (const [id, html] of Object.entries(message.regions ?? {})) {
    const region = document.getElementById(id);
    if (!region) continue;
    pushed.add(id);
    Idiomorph.morph(region, [...parse(html).childNodes], { morphStyle: "innerHTML", callbacks });
  }
  if (message.call) document.getElementById("battle-call")?.replaceChildren(...parse(message.call).firstElementChild.childNodes);
  const feed = document.getElementById("feed-lines");
  if (feed && message.feed) feed.replaceChildren(...newestLines([...parse(message.feed.join("")).children, ...feed.children], Number(feed.dataset.most)));
  galaxy = message.galaxy ?? (message.changes ? withChanges(galaxy, message.changes) : galaxy);
  document.dispatchEvent(new CustomEvent("planetwars:pushed", { detail: message }));
  if (message.refresh) catchUp(message.refresh);
}

const note = document.getElementById("reconnecting");
const socket = connect("/ws/tab/", {
  onData(data) {
    arrivals = arrivals.then(() => unpack(data)).then(take).catch(reportError);
  },
  onOpen() {
    clearTimeout(noteTimer);
    noteTimer = undefined;
    note.hidden = true;
    watched = undefined;
    watch();
  },
  onClose() {
    noteTimer ??= setTimeout(() => (note.hidden = false), NOTE_AFTER_MS);
  },
});
document.addEventListener("visibilitychange", () => watch());
