// One-key decisions. The keys work only while the focus is in a finding, as WCAG 2.1.4 asks.

import { all } from "./dom.js";

/** @param {HTMLElement[]} findings */
export function decideByKey(findings) {
  findings.forEach((finding, place) => {
    finding.tabIndex = 0;
    finding.addEventListener("keydown", (event) => {
      const typing = event.target instanceof Element && event.target.matches("input, textarea, select");
      if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      const key = event.key.toLowerCase();
      const step = { j: 1, k: -1 }[key];
      if (step) return findings[place + step]?.focus();
      // Where a finding has several quotes, the key is for the one with the focus, or else the first.
      const form = event.target instanceof Element ? event.target.closest("form") : null;
      const buttons = all("[aria-keyshortcuts]", form ?? finding);
      buttons.find((button) => button.ariaKeyShortcuts?.toLowerCase() === key)?.click();
    });
  });
  // Until the page has loaded, the browser may still move the focus to the address's fragment.
  addEventListener("load", () => focusNext(findings));
}

/**
 * A decision comes back to its own place on the page, and the focus goes on to the next that is open.
 * @param {HTMLElement[]} findings
 */
function focusNext(findings) {
  const decided = document.getElementById(location.hash.slice(1));
  if (!decided?.matches("[data-decided]")) return;
  findings.find((finding) => decided.compareDocumentPosition(finding) & Node.DOCUMENT_POSITION_FOLLOWING)?.focus();
}
