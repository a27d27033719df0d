// What a live battle and a replay share: the board, the score, the log and the board in words.
import { element } from "../dom.js";
import { interpolate, pgettext } from "../i18n.js";
import { describeBoard, tell } from "./account.js";
import { Board } from "./board.js";
import { toneOf } from "./cast.js";
import { Director } from "./director.js";
import { Inspector } from "./inspector.js";
import { leaveRoomAbove } from "./room.js";
import { showBase, showScore } from "./scoreboard.js";

const LOG_LENGTH = 40;
const TURNS_RECALLED = 6;
const ANNOUNCEMENTS = 6;

export class Stage {
  root = document.getElementById("battle");
  board = new Board(document.getElementById("board"));
  director = new Director(this.board, { onBaseHit: showBase });
  inspector = new Inspector(this.board);
  log = document.getElementById("log");

  constructor() {
    leaveRoomAbove(this.root);
  }

  show(state) {
    this.board.show(state);
    this.inspector.refresh();
    showScore(state);
    document.getElementById("board-in-words").replaceChildren(...describeBoard(state).map((words) => element("li", {}, words)));
    this.root.dataset.turn = state.turn;
  }

  /** For screen readers only. */
  announce(words) {
    const announcer = document.getElementById("announcer");
    announcer.append(element("p", {}, words));
    if (announcer.children.length > ANNOUNCEMENTS) announcer.firstElementChild.remove();
  }

  /** Rewrites the log as the last turns up to `frames[turn]`. */
  recall(frames, turn) {
    this.log.replaceChildren();
    for (let told = Math.max(1, turn - TURNS_RECALLED); told <= turn; told += 1) this.tell(frames[told].happenings, frames[told - 1].state, { aloud: false });
  }

  /** Writes into the log what followed the state `before`. */
  tell(happenings, before, { aloud = true } = {}) {
    const sentences = tell(happenings, before);
    if (!sentences.length) return;
    if (aloud) this.announce(sentences.join(" "));
    if (this.log.lastElementChild?.dataset.told !== String(before.turn)) {
      const heading = element("strong", { class: toneOf(before.to_move) }, interpolate(pgettext("of a battle", "Turn %(turn)s"), { turn: before.turn + 1 }));
      this.log.append(element("p", { "data-told": before.turn }, heading));
    }
    this.log.lastElementChild.append(...sentences.map((words) => element("span", {}, ` ${words}`)));
    if (this.log.children.length > LOG_LENGTH) this.log.firstElementChild.remove();
    this.log.scrollTop = this.log.scrollHeight;
  }
}
