// Shortcuts. A key presses the control that names it in `aria-keyshortcuts`, so the page is their only list.
const SWITCH = "planetwars.shortcuts";
const TYPING = "input:not([type=range], [type=checkbox], [type=radio]), textarea, select";

export function listenForKeys() {
  const allowed = document.getElementById("shortcuts-on");
  allowed.checked = localStorage.getItem(SWITCH) !== "off";
  allowed.addEventListener("change", () => localStorage.setItem(SWITCH, allowed.checked ? "on" : "off"));

  document.addEventListener("keydown", (event) => {
    const arrow = event.key.startsWith("Arrow");
    if (!allowed.checked || event.ctrlKey || event.metaKey || event.altKey || (event.repeat && !arrow)) return;
    if (event.target.closest(arrow ? "input, select, textarea" : TYPING)) return;
    const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
    const scope = document.querySelector("dialog[open]") ?? document;
    const control = [...scope.querySelectorAll("[aria-keyshortcuts]")].find((each) => each.ariaKeyShortcuts.split(" ").includes(key) && !each.closest("[hidden]"));
    if (!control) return;
    event.preventDefault();
    control.click();
  });
}
