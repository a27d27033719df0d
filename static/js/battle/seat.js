// Handing the seat to the autopilot, taking it over, and resigning.
import { confirmAction, toast } from "../dialogs.js";
import { gettext } from "../i18n.js";
import { ownCommanders, ownSide } from "./cast.js";
import { control } from "./dock.js";

export function runSeat(feed) {
  const [commander] = ownCommanders;
  const others = () => feed.battle.commanders.filter(({ index, player }) => player !== null && !ownCommanders.includes(index));
  const onAutopilot = () => feed.battle.commanders[commander].autopilot;
  const resigning = () => feed.battle.state.commanders[commander].resigning;
  const send = (route, body) => feed.send(route, body).catch((error) => toast(error.message, "error"));

  control("take-over").addEventListener("click", () => send("seat/", { autopilot: false }));
  control("autopilot").addEventListener("click", async () => {
    const autopilot = !onAutopilot();
    const last = autopilot && others().every((other) => other.autopilot);
    if (last && !(await confirmAction(gettext("Nobody else commands in person, so the autopilots will finish the battle at once."), { label: gettext("Hand over") }))) return;
    send("seat/", { autopilot });
  });
  control("resign").addEventListener("click", async () => {
    const resign = !resigning();
    const question = others().some(({ side }) => side === ownSide) ? gettext("Your side resigns, and loses, once all its players agree.") : gettext("You lose the battle at once.");
    if (resign && !(await confirmAction(question, { label: gettext("Resign"), danger: true }))) return;
    send("orders/", { turn: feed.battle.turn, commander, orders: [{ resign }] });
  });

  const show = () => {
    control("autopilot").ariaPressed = onAutopilot();
    control("resign").ariaPressed = resigning();
  };
  feed.addEventListener("settled", show);
  show();
}
