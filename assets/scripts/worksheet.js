// Sends a row's forms without leaving the page, and replaces only that row, so that nothing typed elsewhere is lost.
// The other rows keep the revision that they were shown at, so a colleague's unseen decision still stops one.

import { all, announce, element } from "./dom.js";
import { nextFinding, offerFocus } from "./keys.js";

const NOT_SENT = "That may not have been saved: the server did not answer, or your login has ended. What you typed is still here. Log in from another tab if need be, and try again.";

/** @param {HTMLElement} table Its `data-page` is the worksheet's address. */
export function decideInPlace(table) {
  let mayBeLoggedOut = false;
  // One at a time, so that an earlier reply's counts never replace a later one's.
  let queue = Promise.resolve();

  table.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    const row = form instanceof HTMLFormElement && form.closest("tr");
    if (!row) return;
    event.preventDefault();
    if (row.ariaBusy) return;
    row.ariaBusy = "true";
    const fields = new URLSearchParams([...new FormData(form, submitter)].map(([name, value]) => [name, String(value)]));
    // A decision that is sent twice changes nothing, and without a serial number it outlasts a restart of the server.
    fields.delete("serial");
    const action = submitter?.getAttribute("formaction") ?? form.action;
    queue = queue.then(async () => {
      if (mayBeLoggedOut) await renewToken(table.dataset.page ?? "", fields);
      const page = await load(action, { method: "POST", body: fields });
      mayBeLoggedOut = !page?.querySelector("table.worksheet");
      row.ariaBusy = null;
      if (page && !mayBeLoggedOut) update(row, page, fields);
      else warn(row, NOT_SENT);
    });
  });

  addEventListener("beforeunload", (event) => {
    if ([...table.querySelectorAll("textarea")].some((box) => box.value.trim())) event.preventDefault();
  });
}

/**
 * The server's template has escaped all the text in it.
 * @param {string} address
 * @param {RequestInit} [request]
 */
async function load(address, request) {
  const text = await fetch(address, request).then((response) => response.text()).catch(() => null);
  return text === null ? null : new DOMParser().parseFromString(text, "text/html");
}

/**
 * A new login has a new CSRF token.
 * @param {string} address
 * @param {URLSearchParams} fields
 */
async function renewToken(address, fields) {
  const token = (await load(address))?.querySelector("table.worksheet [name=csrf]")?.getAttribute("value");
  if (!token) return;
  fields.set("csrf", token);
  for (const field of all("[name=csrf]")) field.setAttribute("value", token);
}

/**
 * @param {HTMLElement} old
 * @param {Document} page
 * @param {URLSearchParams} sent
 */
function update(old, page, sent) {
  const refusal = page.querySelector("main > [role=alert]")?.textContent;
  for (const id of ["counts", "resume"]) document.getElementById(id)?.replaceChildren(...(page.getElementById(id)?.childNodes ?? []));
  const row = page.getElementById(old.id);
  if (!row) return warn(old, refusal ?? "This row is no longer on the worksheet.");
  const [hadFocus, wasOpen] = [old.contains(document.activeElement), old.matches("[data-finding]")];
  old.replaceWith(row);
  carryOver(old, row, !refusal && sent.has("answer"));
  offerFocus();
  if (refusal) return warn(row, refusal);
  const [found] = all("[data-found]", row);
  announce(found?.textContent ?? `Saved. ${row.lastElementChild?.textContent}`);
  const next = wasOpen && row.matches("[data-decided]") ? nextFinding(row) : null;
  // Whoever has gone on typing elsewhere keeps the focus.
  if (hadFocus) (found ?? next ?? row).focus();
}

/**
 * Keeps what was typed in the row itself, but for an answer that has just been saved.
 * @param {HTMLElement} old
 * @param {HTMLElement} row
 * @param {boolean} isAnswerSaved
 */
function carryOver(old, row, isAnswerSaved) {
  const [typed, box] = [old, row].map((each) => each.querySelector("textarea"));
  if (typed?.value && box && !isAnswerSaved) {
    box.value = typed.value;
    box.closest("details")?.setAttribute("open", "");
  }
  const [words, field] = [old, row].map((each) => each.querySelector("[name=words]"));
  if (words instanceof HTMLInputElement && field instanceof HTMLInputElement) field.value = words.value;
  if (old.querySelector("[data-fold=more][open]")) row.querySelector("[data-fold=more]")?.setAttribute("open", "");
}

/**
 * @param {HTMLElement} row
 * @param {string} message
 */
function warn(row, message) {
  row.querySelector("[role=alert]")?.remove();
  row.querySelector("td > div")?.prepend(element("p", { class: "notice danger no-print", role: "alert" }, message.trim()));
  row.focus();
}
