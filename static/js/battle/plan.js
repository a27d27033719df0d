// One commander's orders for one turn, until they are sent. The server judges each, and says what they come to.
import { post } from "../api.js";
import { setting } from "./cast.js";
import { address } from "./feed.js";

const isRefusal = (error) => error.status === 409;

export class Plan {
  /** `{planned, options, happenings}`, for the orders as they are. */
  preview = null;

  constructor(turn, commander) {
    Object.assign(this, { turn, commander, shelf: `planetwars.plan.${setting.id}.${commander}` });
    const kept = JSON.parse(sessionStorage.getItem(this.shelf));
    this.orders = kept?.turn === turn ? kept.orders : [];
  }

  /** Rejects with the cause, and changes nothing, if the server would not take them. */
  async replace(orders) {
    this.preview = await post(address("preview/"), { commander: this.commander, orders });
    this.orders = orders;
    sessionStorage.setItem(this.shelf, JSON.stringify({ turn: this.turn, orders }));
  }

  /** After the board has changed. Drops the orders that no longer fit, and returns the last cause. */
  async review() {
    try {
      await this.replace(this.orders);
      return null;
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
    const wanted = this.orders;
    let cause = null;
    await this.replace([]);
    for (const order of wanted) {
      await this.replace([...this.orders, order]).catch((error) => {
        if (!isRefusal(error)) throw error;
        cause = error.detail;
      });
    }
    return cause;
  }
}
