// One commander's orders for one turn, until they are sent. The server keeps them, and says what they come to.
import { request } from "../api.js";
import { address } from "./feed.js";

export class Plan {
  /** `{planned, options, happenings}`, for the orders as they are. */
  preview = null;
  orders = [];

  constructor(turn, commander) {
    Object.assign(this, { turn, commander });
  }

  /** Rejects with the cause, and changes nothing, if the server would not take them. */
  async replace(orders) {
    this.preview = await request("PUT", address("planned-orders/"), { turn: this.turn, commander: this.commander, orders });
    this.orders = orders;
  }

  /** Takes over what the server has kept, less the orders that no longer fit the board. Returns their cause, once. */
  async review() {
    // A refusal means that the battle has moved on, of which the feed is about to hear.
    const kept = await request("GET", address(`planned-orders/?commander=${this.commander}`)).catch((error) => {
      if (error.status !== 409) throw error;
    });
    if (kept?.turn !== this.turn) return null;
    const told = kept.dropped === this.preview?.dropped;
    Object.assign(this, { preview: kept, orders: kept.orders });
    return told ? null : kept.dropped;
  }
}
