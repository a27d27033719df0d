// The unit shop: one row of cards for each tier.
import { icon, sprite } from "../art.js";
import { element } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { setting } from "./cast.js";
import { figure, unitFigures } from "./inspector.js";

const KEYS = "ABCDEFGH";
const forSale = Object.entries(setting.units).filter(([, unit]) => unit.tier).map(([type, unit]) => ({ type, ...unit }));
const tiers = [...new Set(forSale.map((unit) => unit.tier))].sort();

const needs = (type) => interpolate(gettext("Needs technology: %(technology)s"), { technology: setting.units[type].technology });

export class Shop {
  /** The type of unit that the next click on a lane deploys. */
  chosen = null;
  #tier = tiers[0];
  #offers = new Map();

  constructor({ onChoose, onLocked }) {
    this.onChoose = onChoose;
    this.cards = new Map(forSale.map((unit) => [unit.type, this.#card(unit, onLocked)]));
    document.getElementById("shop").replaceChildren(...this.cards.values());
    this.tierButton = document.getElementById("tier");
    this.tierButton.addEventListener("click", () => {
      this.#tier = tiers[(tiers.indexOf(this.#tier) + 1) % tiers.length];
      this.#draw();
    });
  }

  get offer() {
    return this.#offers.get(this.chosen);
  }

  #card({ type, tier, name, description }, onLocked) {
    const key = KEYS[forSale.filter((unit) => unit.tier === tier).findIndex((unit) => unit.type === type)];
    const card = element(
      "button",
      { class: "offer", type: "button", title: description, "data-unit": type, "aria-keyshortcuts": key },
      key && element("kbd", { "aria-hidden": "true" }, key),
      sprite(`unit-${type}`),
      element("span", { class: "offer__name" }, name),
      element("span", { class: "offer__price" }),
      element("span", { class: "offer__figures" }),
    );
    card.addEventListener("click", () => {
      if (!this.#offers.has(type)) return onLocked(needs(type));
      this.chosen = type;
      this.#draw();
      return this.onChoose(type);
    });
    return card;
  }

  show(offers) {
    this.#offers = new Map(offers.map((offer) => [offer.type, offer]));
    if (!this.offer) this.chosen = null;
    this.#draw();
  }

  #draw() {
    this.tierButton.querySelector("b").textContent = this.#tier;
    this.tierButton.classList.toggle("has-more", forSale.some(({ type, tier }) => tier > this.#tier && this.#offers.has(type)));
    for (const { type, tier } of forSale) {
      const [card, offer] = [this.cards.get(type), this.#offers.get(type)];
      card.hidden = tier !== this.#tier;
      card.ariaPressed = type === this.chosen;
      card.classList.toggle("is-locked", !offer);
      card.classList.toggle("is-dear", Boolean(offer) && !offer.affordable);
      const price = offer ? [figure("gold", gettext("Price"), offer.price), offer.supply ? element("span", { class: "badge" }, `×${offer.supply}`) : ""] : [icon("lock")];
      card.querySelector(".offer__price").replaceChildren(...price);
      card.querySelector(".offer__figures").replaceChildren(...(offer ? unitFigures(offer) : [needs(type)]));
    }
  }
}
