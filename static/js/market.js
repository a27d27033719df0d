// Previews the order while it is typed. The terms go into the address, so live refreshes keep the preview true.
import { refresh } from "./live.js";

const PAUSE_MS = 250;

const form = document.getElementById("order-form");
let timer;
let previews = Promise.resolve();

function preview() {
  const address = new URL(form.action);
  address.hash = "";
  if (form.checkValidity()) address.search = new URLSearchParams(new FormData(form));
  history.replaceState(null, "", address);
  document.body.dataset.refreshUrl = address;
  // One at a time, so that an older answer cannot replace a newer one. After a failure, the button tries again.
  previews = previews.then(() => refresh()).catch(() => {});
}

form?.addEventListener("input", (event) => {
  event.target.removeAttribute("aria-invalid");
  document.querySelector("#order-confirmation button")?.setAttribute("disabled", "");
  clearTimeout(timer);
  timer = setTimeout(preview, PAUSE_MS);
});
