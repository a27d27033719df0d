// The planet panel is rendered by the server, at the address that has the planet in it.
import { toast } from "../dialogs.js";
import { gettext } from "../i18n.js";
import { watch } from "../live.js";
import { showTimes } from "../times.js";
import { setParameter } from "./address.js";

export class Panel {
  #request;

  constructor(holder) {
    this.holder = holder;
  }

  get element() {
    return this.holder.firstElementChild;
  }

  close() {
    this.#request?.abort();
    setParameter("planet", null);
    this.holder.replaceChildren();
    watch();
  }

  /** Resolves with whether the panel is now that planet's. */
  async open(planet) {
    this.#request?.abort();
    const { signal } = (this.#request = new AbortController());
    setParameter("planet", planet.id);
    try {
      const response = await fetch(location.href, { headers: { "X-Planet-Panel": "1" }, cache: "no-store", signal });
      if (!response.ok) throw new Error(`The panel answered ${response.status}.`);
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      showTimes(page);
      this.holder.replaceChildren(...page.body.children);
      window.htmx?.process(this.holder);
      watch();
      return true;
    } catch {
      if (signal.aborted) return false;
      this.close();
      toast(gettext("The planet could not be loaded. Try again in a moment."), "warning");
      return false;
    }
  }
}
