// One-key decisions. The keys work only while the focus is in a finding, as WCAG 2.1.4 asks.

import { all } from "./dom.js";

const FINDING = "[data-finding]";

export function decideByKey() {
  offerFocus();
  document.addEventListener("keydown", (event) => {
    const { target } = event;
    if (!(target instanceof Element) || target.matches("input, textarea, select")) return;
    const finding = target.closest(FINDING);
    if (!finding || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const [key, findings] = [event.key.toLowerCase(), all(FINDING)];
    const step = { j: 1, k: -1 }[key];
    if (step) return findings[findings.findIndex((other) => other === finding) + step]?.focus();
    // Where a finding has several quotes, the key is for the one with the focus, or else the first.
    const buttons = all("[aria-keyshortcuts]", target.closest("form") ?? finding);
    buttons.find((button) => button.ariaKeyShortcuts?.toLowerCase() === key)?.click();
  });
  // Until the page has loaded, the browser may still move the focus to the address's fragment.
  addEventListener("load", () => {
    const decided = document.getElementById(location.hash.slice(1));
    if (decided?.matches("[data-decided]") && !decided.querySelector("[data-found]")) nextFinding(decided)?.focus();
  });
}

/** Lets Tab reach each finding. */
export function offerFocus() {
  for (const finding of all(FINDING)) finding.tabIndex = 0;
}

/**
 * The next that is open, to which the focus goes after a decision.
 * @param {Element} decided
 */
export function nextFinding(decided) {
  return all(FINDING).find((finding) => decided.compareDocumentPosition(finding) & Node.DOCUMENT_POSITION_FOLLOWING);
}
