// Suggests codes and titles under a field as one types.

import { announce, element, post } from "./dom.js";

const PAUSE_MS = 120;
/** Anything longer is a duty or a paste, which no title completes. */
const MAX_LENGTH = 60;

/** @typedef {{ text: string, detail: string, code: string, path: string }} Suggestion */

/**
 * With `data-suggest="anything"` a choice opens its page. With "occupations" it submits the field's form.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {HTMLFormElement} form
 */
export function suggest(field, form) {
  const kinds = field.dataset.suggest ?? "";
  const list = element("ul", {
    id: `${field.id}-suggestions`,
    class: "suggestions",
    role: "listbox",
    "aria-label": "Suggestions",
    hidden: "",
  });
  field.closest(".suggests")?.append(list);
  field.setAttribute("aria-autocomplete", "list");
  field.setAttribute("aria-controls", list.id);
  /** @type {Suggestion[]} */
  let shown = [];
  let current = -1;
  let timer = 0;

  /** @param {number} index -1 for the field itself. */
  function highlight(index) {
    current = index;
    [...list.children].forEach((option, place) => (option.ariaSelected = String(place === index)));
    if (index < 0) field.removeAttribute("aria-activedescendant");
    else field.setAttribute("aria-activedescendant", list.children[index].id);
  }

  /** @param {Suggestion[]} suggestions */
  function show(suggestions) {
    shown = suggestions;
    const options = shown.map((suggestion, place) => {
      const detail = element("span", { class: "code" }, suggestion.detail);
      const option = element("li", { id: `${list.id}-${place}`, role: "option" }, suggestion.text, detail);
      option.addEventListener("click", () => choose(suggestion));
      return option;
    });
    list.replaceChildren(...options);
    list.hidden = shown.length === 0;
    highlight(-1);
    if (shown.length > 0) announce(`${shown.length} suggestions. Use the arrow keys to choose one.`);
  }

  /** @param {Suggestion} suggestion */
  function choose(suggestion) {
    show([]);
    if (kinds === "anything") return location.assign(suggestion.path);
    field.value = suggestion.code;
    form.requestSubmit();
  }

  async function refresh() {
    const typed = field.value;
    if (typed.trim().length < 2 || typed.length > MAX_LENGTH) return show([]);
    const response = await post(form, "/suggestions", { typed, kinds }).catch(() => null);
    const suggestions = response?.ok && !response.redirected ? await response.json() : [];
    if (field.value === typed && document.activeElement === field) show(suggestions);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const step = { ArrowDown: 1, ArrowUp: shown.length }[event.key];
    if (step && shown.length > 0) {
      highlight(((current + 1 + step) % (shown.length + 1)) - 1);
    } else if (event.key === "Escape") {
      show([]);
    } else if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      if (current >= 0) choose(shown[current]);
      else form.requestSubmit();
    } else {
      return;
    }
    event.preventDefault();
  }

  field.addEventListener("input", () => {
    highlight(-1);
    clearTimeout(timer);
    timer = window.setTimeout(refresh, PAUSE_MS);
  });
  /** @type {HTMLElement} */ (field).addEventListener("keydown", onKey);
  field.addEventListener("blur", () => show([]));
  // A click on the list would otherwise blur the field, and close the list under the pointer.
  list.addEventListener("mousedown", (event) => event.preventDefault());
}
