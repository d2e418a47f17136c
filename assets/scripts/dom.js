// Small helpers for the other scripts. Text always goes in as text, never as markup.

/**
 * @template {Element} Made
 * @param {(tag: string) => Made} create
 * @returns {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => Made}
 */
function maker(create) {
  return (tag, attributes, ...children) => {
    const made = create(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
    made.append(...children);
    return made;
  };
}

export const element = maker((tag) => document.createElement(tag));
export const shape = maker((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement[]}
 */
export function all(selector, within = document) {
  return [...within.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/**
 * Says something to a screen reader, without moving the focus.
 * @param {string} message
 */
export function announce(message) {
  document.getElementById("announcer")?.replaceChildren(message);
}

/**
 * Posts some fields on behalf of a form, with its CSRF token.
 * @param {HTMLFormElement} form
 * @param {string} path
 * @param {Record<string, string>} fields
 */
export function post(form, path, fields) {
  const csrf = String(new FormData(form).get("csrf") ?? "");
  return fetch(path, { method: "POST", body: new URLSearchParams({ ...fields, csrf }) });
}
