// What every page does: clocks, confirmations, menus and dialogs.
import { csrfToken } from "./api.js";
import { confirmAction, toast, TOAST_MS } from "./dialogs.js";
import { gettext } from "./i18n.js";
import { showTimes } from "./times.js";

export { confirmAction, toast };

const OPEN_MENUS = ".menu[open], .nav__more[open]";
const TOKENS = new Set(["csrfmiddlewaretoken", "action_token"]);
let agreed = false;

const questionOf = (form, submitter) => (submitter ?? form.querySelector("[type=submit]"))?.dataset.confirm;

// A live refresh may turn the form into another one while the question is open.
function meaningOf(form, submitter) {
  const values = [...new FormData(form)].filter(([name]) => !TOKENS.has(name));
  const button = submitter && [submitter.form === form, submitter.disabled, submitter.value, submitter.formAction];
  return JSON.stringify([form.isConnected, form.getAttribute("action"), questionOf(form, submitter), values, button]);
}

// Capturing lets the question come before htmx or a page's own handler sees the form.
document.addEventListener(
  "submit",
  async (event) => {
    const { target: form, submitter } = event;
    const question = questionOf(form, submitter);
    if (!question || agreed) return;
    event.preventDefault();
    event.stopPropagation();
    const meant = meaningOf(form, submitter);
    const danger = submitter?.matches(".button--danger");
    if (!(await confirmAction(question, { danger }))) return;
    if (meaningOf(form, submitter) !== meant) {
      toast(gettext("Things have changed meanwhile, so nothing was sent."), "warning");
      return;
    }
    agreed = true;
    form.requestSubmit(submitter);
    agreed = false;
  },
  true,
);

// Without this the server would ask again.
document.addEventListener("formdata", ({ formData }) => agreed && formData.set("action_agreed", "yes"));

document.addEventListener("click", async ({ target }) => {
  for (const menu of document.querySelectorAll(OPEN_MENUS)) menu.open = menu.contains(target);
  target.closest("[data-dismiss]")?.closest(".notice")?.remove();
  target.closest("[data-close-dialog]")?.closest("dialog").close();
  const opener = target.closest("[data-open-dialog]");
  if (opener) document.getElementById(opener.dataset.openDialog).showModal();
  const copier = target.closest("[data-copy]");
  if (!copier) return;
  try {
    await navigator.clipboard.writeText(copier.dataset.copy);
    toast(gettext("Copied."), "success");
  } catch {
    toast(gettext("The browser would not copy it. Select the text and copy it yourself."), "warning");
  }
});

document.addEventListener("keydown", (event) => {
  const menu = event.key === "Escape" && document.querySelector(OPEN_MENUS);
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

document.addEventListener("htmx:configRequest", (event) => (event.detail.headers["X-CSRFToken"] = csrfToken()));
document.addEventListener("htmx:afterSwap", () => showTimes());

// A refused form is shown at its action's address, where reloading would send it again.
const { posted, refreshUrl } = document.body.dataset;
if (posted !== undefined) history.replaceState(null, "", refreshUrl + location.hash);

// Over the map, the board or the middle of a page, good news gets out of the way by itself.
const floats = location.hash || document.body.matches(".layout-full");
for (const note of floats ? document.querySelectorAll(".messages .notice--success") : []) setTimeout(() => note.remove(), TOAST_MS);

showTimes();
setInterval(() => document.hidden || showTimes(document, "time[data-countdown]"), 500);
setInterval(() => document.hidden || showTimes(), 20000);
