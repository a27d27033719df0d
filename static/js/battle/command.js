// Playing a seat: turns what the player does into a plan, and the plan into orders.
import { ApiError } from "../api.js";
import { gettext, interpolate } from "../i18n.js";
import { ownCommanders, ownSide } from "./cast.js";
import { control, Dock, upgradeButtons } from "./dock.js";
import { clearForecast, showForecast } from "./forecast.js";
import { Plan } from "./plan.js";
import { Spoils } from "./spoils.js";

const RAID_MODES = ["off", "enemy", "all"];
const raidMeaning = (mode) =>
  ({
    off: gettext("Your units leave structures alone."),
    enemy: gettext("Your units shoot at enemy structures, and may capture them."),
    all: gettext("Scorched earth: your units shoot at every structure, also your own."),
  })[mode];

function advice({ units, upgrades }) {
  const solvent = [...units, ...Object.values(upgrades)].some((offer) => offer.affordable);
  return solvent ? gettext("Choose a unit and its lane, or buy an upgrade.") : gettext("Your gold buys nothing more. End the turn.");
}

export class Command {
  #plans = new Map();
  #queue = Promise.resolve();
  #current = ownCommanders[0];

  constructor(stage, feed) {
    Object.assign(this, { stage, feed, dock: new Dock(stage) });
    this.spoils = new Spoils((order) => this.#order(order));
    this.#listen();
    feed.addEventListener("turn", () => this.#rest());
    // The player may have planned on in another tab, or on another device.
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
  }

  #listen() {
    const on = (target, handler) => target.addEventListener("click", handler);
    // A finger closes the inspector's card by tapping the ground, which must not also deploy.
    const dismisses = (event) => event.pointerType === "touch" && !this.stage.inspector.card.hidden && !event.target.closest(".lane__slot");
    this.dock.lanes.forEach((button, lane) => on(button, (event) => dismisses(event) || this.#deploy(lane)));
    for (const button of upgradeButtons) on(button, () => this.#order({ upgrade: button.dataset.upgrade }, button.title));
    on(control("raid"), () => this.#changeRaid());
    on(control("undo"), () => this.#edit((plan) => plan.orders.slice(0, -1)));
    // While moves are acted out, a press only skips them, so that a double click cannot waste a turn.
    on(control("end-turn"), () => (this.feed.busy || this.sending ? this.feed.hurry() : this.#endTurn()));
    on(control("switch"), () => {
      this.#current = this.#movers.find((index) => index > this.#current) ?? this.#movers[0];
      this.refresh();
    });
    on(control("forecast"), ({ currentTarget: button }) => {
      button.ariaPressed = button.ariaPressed !== "true";
      this.#draw();
    });
    on(this.stage.board.root, ({ target }) => {
      const entry = this.stage.board.entryOf(target);
      if (entry?.node.matches(".is-planned")) this.#edit((plan) => plan.orders.filter((order) => order.lane !== entry.thing.lane));
    });
  }

  /** The player's commanders who may give orders now. */
  get #movers() {
    const { state, commanders, paused_at: paused } = this.feed.battle;
    return paused ? [] : ownCommanders.filter((index) => state.waiting.includes(index) && !commanders[index].autopilot);
  }

  get #plan() {
    const { turn } = this.feed.battle;
    if (!this.#movers.includes(this.#current)) return null;
    if (this.#plans.get(this.#current)?.turn !== turn) this.#plans.set(this.#current, new Plan(turn, this.#current));
    return this.#plans.get(this.#current);
  }

  get #whyNot() {
    const { state, commanders, paused_at: paused } = this.feed.battle;
    if (state.winner) return gettext("The battle is over.");
    if (paused) return gettext("The season is paused.");
    if (commanders[this.#current].autopilot) return gettext("The autopilot has your seat.");
    return state.to_move === ownSide ? gettext("Waiting for your team mates.") : gettext("It is the other side's turn.");
  }

  // One thing at a time, so that quick keys act in the order they were pressed.
  #enqueue(work) {
    const turn = this.#queue.then(work).catch((error) => {
      if (!(error instanceof ApiError)) reportError(error);
      this.dock.refuse(error.message);
    });
    this.#queue = turn;
    return turn;
  }

  #withPlan(work) {
    return this.#enqueue(async () => {
      await this.feed.hurry();
      // Orders planned elsewhere must not be overwritten unseen.
      if (this.#plan && !this.#plan.preview) await this.#plan.review();
      return this.#plan ? work(this.#plan) : this.dock.refuse(this.#whyNot);
    });
  }

  #edit(change, remark) {
    return this.#withPlan(async (plan) => {
      await plan.replace(change(plan));
      this.#draw(remark?.(plan));
      document.dispatchEvent(new CustomEvent("battle:planned", { detail: plan }));
    });
  }

  #order(order, remark) {
    return this.#edit((plan) => [...plan.orders, order], () => remark);
  }

  #deploy(lane) {
    const { chosen } = this.dock.shop;
    if (chosen) this.#order({ deploy: chosen, lane });
    else this.dock.refuse(gettext("Choose a unit first, and then its lane."));
  }

  #changeRaid() {
    const planned = (plan) => plan.orders.find((order) => order.raid)?.raid ?? this.feed.battle.state.commanders[plan.commander].raid;
    const next = (plan) => RAID_MODES[(RAID_MODES.indexOf(planned(plan)) + 1) % RAID_MODES.length];
    this.#edit((plan) => [...plan.orders.filter((order) => !order.raid), { raid: next(plan) }], (plan) => raidMeaning(planned(plan)));
  }

  async #send({ turn, commander, orders }) {
    await this.feed.send("orders/", { turn, commander, orders, end_turn: true });
    this.#plans.delete(commander);
  }

  async #endTurn() {
    this.sending = true;
    await this.#withPlan((plan) => this.#send(plan));
    this.sending = false;
  }

  /** The server now plays the turn. */
  timeIsUp(commander) {
    if (commander !== this.#current || !this.#plan) return;
    if (this.#plan.orders.length) this.dock.say(gettext("Time is up: your planned orders are played."));
    else this.dock.refuse(gettext("Time is up: the autopilot plays this turn."));
  }

  #rest() {
    clearForecast(this.stage.board);
    for (const { node } of this.stage.board.tokens.values()) node.classList.remove("is-planned");
    this.dock.rest();
    this.dock.say();
  }

  /** After the battle has moved on. */
  refresh() {
    if (!this.#movers.includes(this.#current) || this.turn !== this.feed.battle.turn) this.#current = this.#movers[0] ?? ownCommanders[0];
    this.turn = this.feed.battle.turn;
    this.#draw();
    this.#enqueue(async () => {
      const plan = this.#plan;
      if (!plan || this.feed.busy) return;
      const cause = await plan.review();
      this.#draw();
      if (cause) this.dock.refuse(interpolate(gettext("An order was taken back. %(cause)s"), { cause }));
    });
  }

  #draw(remark) {
    if (this.feed.busy) return;
    const { battle } = this.feed;
    const { board } = this.stage;
    const plan = this.#plan;
    const state = plan?.preview?.planned ?? battle.state;
    const options = plan?.preview?.options ?? battle.options.find((shop) => shop.commander === this.#current);
    this.stage.show(state);
    for (const { kind, thing, node } of board.tokens.values()) {
      const planned = kind === "unit" && thing.field === board.homeField(ownSide) && plan?.orders.some((order) => order.lane === thing.lane);
      node.classList.toggle("is-planned", Boolean(planned));
    }
    const raidable = state.structures.some((structure) => structure.health > 0);
    this.dock.show({ commander: state.commanders[this.#current], options, moving: Boolean(plan), undoable: plan?.orders.length > 0, others: this.#movers.length > 1, raidable });
    this.spoils.show(plan ? options.captures : []);

    clearForecast(board);
    const forecast = plan?.preview && control("forecast").ariaPressed === "true" && showForecast(board, plan.preview.happenings);
    this.dock.say(plan ? remark || forecast || advice(options) : this.#whyNot);
  }
}
