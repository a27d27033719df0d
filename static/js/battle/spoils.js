// The keep-or-raze dialogue.
import { sprite, structureSymbol } from "../art.js";
import { element } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { setting, structureKey, structureName, unitName } from "./cast.js";

function terms(capture) {
  const { price, upkeep, supply, unit, target } = capture;
  return [
    capture.retaken && gettext("Your clan built it, so it comes back free of charge."),
    price > 0 && interpolate(gettext("Keeping it costs %(price)s gold, or all you have if that is less."), { price }),
    price < 0 && interpolate(gettext("Keeping it pays you %(price)s gold."), { price: -price }),
    target === "unit" && gettext("It will fight for you from where it stands."),
    target === "structure" && !setting.practice && gettext("It will work for you in the campaign."),
    upkeep > 0 && interpolate(gettext("Its upkeep is %(upkeep)s gold a turn."), { upkeep }),
    unit && supply > 0 && interpolate(gettext("You may deploy %(supply)s × %(unit)s in this battle."), { supply, unit: unitName(unit) }),
    capture.doctrine_keeps ? gettext("If you do not choose, your doctrine keeps it.") : gettext("If you do not choose, your doctrine razes it."),
  ].filter(Boolean);
}

export class Spoils {
  #asked = new Set();
  #capture;

  constructor(onOrder) {
    this.dialog = document.getElementById("spoils");
    this.reminder = document.getElementById("decide");
    this.reminder.addEventListener("click", () => this.#ask());
    this.dialog.addEventListener("close", () => this.dialog.returnValue && this.#capture && onOrder({ [this.dialog.returnValue]: this.#capture.id }));
  }

  /** Asks once about each capture that waits; after that a button offers it. */
  show([capture]) {
    this.#capture = capture;
    this.reminder.hidden = !capture;
    if (!capture) this.dialog.close("");
    else if (!this.#asked.has(capture.id)) this.#ask();
  }

  #ask() {
    const capture = this.#capture;
    const part = (name) => this.dialog.querySelector(`[data-part="${name}"]`);
    const isUnit = capture.target === "unit";
    this.#asked.add(capture.id);
    part("art").replaceChildren(sprite(isUnit ? `unit-${capture.type}` : structureSymbol(structureKey(capture)), { size: 80 }));
    part("title").textContent = interpolate(gettext("Captured: %(name)s"), { name: isUnit ? unitName(capture.type) : structureName(capture) });
    part("terms").replaceChildren(...terms(capture).map((words) => element("li", {}, words)));
    part("price").textContent = capture.price < 0 ? `+${-capture.price}` : capture.price;
    this.dialog.returnValue = "";
    if (!this.dialog.open) this.dialog.showModal();
  }
}
