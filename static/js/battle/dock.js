// The controls of a player's seat: purse, shop, lanes and order buttons. It shows; the command decides.
import { icon, sprite } from "../art.js";
import { element } from "../dom.js";
import { formatNumber, gettext, interpolate } from "../i18n.js";
import { raidName } from "./account.js";
import { laneName, markOf, ownSide, setting, toneOf, unitName } from "./cast.js";
import { unitFigures } from "./inspector.js";
import { Shop } from "./shop.js";

export const control = (id) => document.getElementById(id);
export const upgradeButtons = [...document.querySelectorAll("[data-upgrade]")];

export class Dock {
  constructor({ board, inspector }) {
    this.board = board;
    this.shop = new Shop({ onChoose: () => this.#chosen(), onLocked: (cause) => this.refuse(cause) });
    this.lanes = Array.from({ length: setting.lanes }, (_, lane) => this.#laneButton(lane, inspector));
    board.layers.lanes.append(...this.lanes);
  }

  #laneButton(lane, inspector) {
    const slot = element("span", { class: "lane__slot" }, icon("plus"));
    const button = element("button", { class: `lane lane--${ownSide} ${toneOf(ownSide)}`, type: "button", "aria-label": laneName(lane), "aria-keyshortcuts": lane + 1 }, slot);
    const field = this.board.homeField(ownSide);
    // A click should not leave the focus ring round a whole lane.
    button.addEventListener("mousedown", (event) => event.preventDefault());
    button.addEventListener("pointermove", ({ pointerType }) => {
      if (pointerType === "mouse" && button.matches(".is-open") && !this.board.layers.reach.firstChild) inspector.showReach({ ...this.shop.offer, side: ownSide, lane, field });
    });
    return this.board.place(button, lane, 0, { fields: setting.length });
  }

  #chosen() {
    const { offer } = this.shop;
    const { matchups, description } = setting.units[offer.type];
    this.say(element("strong", {}, unitName(offer.type)), element("span", { class: "figures" }, ...unitFigures(offer)), element("span", { class: matchups ? "dock__matchups" : "wide-only" }, matchups || description));
    this.#showLanes();
    document.dispatchEvent(new CustomEvent("battle:chosen"));
  }

  say(...content) {
    control("hint").classList.remove("is-refusal");
    control("hint").replaceChildren(...content);
  }

  refuse(cause) {
    this.say(icon("warning"), element("span", {}, cause));
    control("hint").classList.add("is-refusal");
  }

  #showLanes() {
    const { offer } = this.shop;
    for (const [lane, button] of this.lanes.entries()) {
      const open = Boolean(this.moving && offer?.affordable && this.options.free_lanes.includes(lane));
      button.classList.toggle("is-open", open);
      button.firstChild.replaceChildren(icon("plus"), ...(open ? [sprite(`unit-${offer.type}`)] : []));
      button.ariaLabel = open ? interpolate(gettext("Deploy %(unit)s in lane %(lane)s"), { unit: unitName(offer.type), lane: lane + 1 }) : laneName(lane);
    }
  }

  /** `options` is the commander's shop, which a seat on autopilot does not have. */
  show({ commander, options, moving, undoable, others, raidable }) {
    Object.assign(this, { options, moving });
    control("dock").classList.toggle("is-moving", moving);
    control("dock").classList.toggle("is-autopilot", !options);
    control("gold").textContent = formatNumber(commander.gold);
    control("income").textContent = interpolate(gettext("+%(income)s a turn"), commander);
    control("switch").hidden = !others;
    control("switch").querySelector("b").textContent = markOf(commander.index);
    control("raid").hidden = !raidable;
    control("raid").querySelector("b").textContent = raidName(commander.raid);
    control("raid").classList.toggle("is-on", commander.raid !== "off");
    for (const [id, possible] of [["raid", moving], ["undo", moving && undoable], ["end-turn", moving]]) control(id).ariaDisabled = !possible;
    control("end-turn").hidden = !options;
    control("take-over").hidden = Boolean(options);
    if (options) this.shop.show(options.units);
    for (const button of upgradeButtons) {
      const offer = options?.upgrades[button.dataset.upgrade];
      button.querySelector(".order__price").textContent = offer ? formatNumber(offer.price) : "";
      button.ariaDisabled = !(moving && offer.affordable);
    }
    this.#showLanes();
  }

  /** While the turn is acted out. */
  rest() {
    this.moving = false;
    control("dock").classList.remove("is-moving");
    control("end-turn").ariaDisabled = true;
    this.#showLanes();
  }
}
