// Shows what an upload would store, inside its own form, so that passages can be left out before anything is saved.

import { all, announce } from "./dom.js";
import { followReading } from "./reading.js";

/** @param {HTMLButtonElement} button Its `data-preview` is where the preview comes from. */
export function offerPreview(button) {
  const [form, target] = [button.form, document.getElementById("preview")];
  if (!form || !target) return;
  button.hidden = false;
  form.addEventListener("submit", () => followReading(form));
  button.addEventListener("click", async () => {
    if (!form.reportValidity()) return;
    target.replaceChildren("Reading…");
    const stopFollowing = followReading(form);
    const response = await fetch(button.dataset.preview ?? "", { method: "POST", body: new FormData(form) }).catch(() => null);
    stopFollowing();
    // The server's template has escaped all the text in it.
    if (response?.ok && !response.redirected) target.innerHTML = await response.text();
    else target.replaceChildren("There is no preview: the files may be too large, or your login may have ended.");
    announce("The preview is ready.");
    target.focus();
  });
  // Ticks that were made for one text must not cut another.
  for (const field of all("[type=file], textarea", form)) field.addEventListener("input", () => target.replaceChildren());
}
