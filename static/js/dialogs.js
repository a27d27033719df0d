// Questions and passing notes.
import { icon } from "./art.js";
import { element } from "./dom.js";
import { gettext } from "./i18n.js";

export const TOAST_MS = 6000;
const MOST_TOASTS = 3;
const TOAST_ICONS = { info: "info", success: "check", warning: "warning", error: "warning" };

/** `kind` is info, success, warning or error. */
export function toast(message, kind = "info") {
  const shelf = document.getElementById("toasts");
  const close = element(
    "button",
    { class: "button button--quiet button--small button--icon", type: "button", "data-dismiss": true, "aria-label": gettext("Dismiss") },
    icon("close"),
  );
  const note = element("div", { class: `notice notice--${kind}` }, icon(TOAST_ICONS[kind]), element("p", {}, message), close);
  shelf.append(note);
  if (shelf.children.length > MOST_TOASTS) shelf.firstElementChild.remove();
  setTimeout(() => note.remove(), kind === "error" ? 2 * TOAST_MS : TOAST_MS);
}

/** Resolves with whether the player agreed. */
export function confirmAction(question, { label = gettext("Confirm"), danger = false } = {}) {
  const dialog = element(
    "dialog",
    { class: "dialog", "aria-labelledby": "confirm-title", "aria-describedby": "confirm-question" },
    element("h2", { id: "confirm-title" }, gettext("Are you sure?")),
    element("p", { id: "confirm-question" }, question),
    element(
      "form",
      { class: "dialog__actions", method: "dialog" },
      element("button", { class: "button", autofocus: true }, gettext("Cancel")),
      element("button", { class: `button button--${danger ? "danger" : "primary"}`, value: "yes" }, label),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
