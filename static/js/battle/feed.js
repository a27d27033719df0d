// Follows a running battle: acts out each move as it comes, and says when the board has caught up.
import { get, post } from "../api.js";
import { connect } from "../socket.js";
import { setting } from "./cast.js";

// How long the socket may take to tell of the player's own move, before the answer to it is shown unanimated.
const PATIENCE_MS = 1500;

export const address = (route = "") => `battles/${setting.id}/${route}`;

export class Feed extends EventTarget {
  #frames = [];
  #hurried = false;
  #missed = false;
  /** Whether moves are being acted out. `battle` is always the newest. */
  busy = false;

  constructor(stage, battle) {
    super();
    Object.assign(this, { stage, battle, shown: battle.state });
  }

  listen(chat) {
    connect(`/ws/battles/${setting.id}/`, {
      onMessage: (message) => (message.type === "move" ? this.#receive(message.battle, message.frames) : chat.hear(message)),
      onOpen: () => chat.load(),
      // Where sockets do not get through, this is how the battle goes on. A failure is mended by the next try.
      onClose: () => get(address()).then((battle) => this.#receive(battle), () => {}),
    });
  }

  /** Fills the log for somebody who arrives in mid-battle or has missed moves. It can do without. */
  async recall() {
    if (!this.battle.turn) return;
    const replay = await get(address("replay/")).catch(() => null);
    if (!replay) return;
    if (replay.frames.length > this.shown.turn) this.stage.recall(replay.frames, this.shown.turn);
    else this.recall();
  }

  /** Resolves once the change is in `battle`. */
  async send(route, body) {
    const answer = await post(address(route), body);
    for (let waited = 0; this.battle.revision < answer.revision && waited < PATIENCE_MS; waited += 25) {
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
    this.#receive(answer);
  }

  /** Skips what is left to act out. */
  async hurry() {
    if (!this.busy) return;
    this.#hurried = true;
    this.stage.director.cut();
    await new Promise((resolve) => this.addEventListener("settled", resolve, { once: true }));
  }

  #receive(battle, frames = []) {
    if (battle.revision <= this.battle.revision) return;
    this.battle = battle;
    this.#frames.push(...frames);
    if (!this.busy) this.#catchUp();
  }

  async #catchUp() {
    this.busy = true;
    try {
      while (this.#frames.length) await this.#act(this.#frames.shift());
    } finally {
      this.busy = this.#hurried = false;
      if (this.#missed || this.shown.turn !== this.battle.state.turn) this.recall();
      this.#missed = false;
      this.shown = this.battle.state;
      this.dispatchEvent(new Event("settled"));
    }
  }

  async #act({ happenings, state }) {
    const before = this.shown;
    this.shown = state;
    this.#missed ||= state.turn > before.turn + 1;
    this.stage.tell(happenings, before);
    // A team mate's orders only join the board, so that they do not disturb the player's own plan.
    if (state.turn === before.turn) return;
    this.dispatchEvent(new CustomEvent("turn", { detail: { happenings, before } }));
    if (!this.#hurried) await this.stage.director.perform(happenings, Math.max(1, this.#frames.length));
    this.stage.show(state);
  }
}
