// The assistant's panel. Steps are shown as they happen, and the answer once the server has checked it.

import { drawChart } from "./chart.js";
import { all, element, post } from "./dom.js";

/** @typedef {{ step?: string, html?: string, answer?: string | null }} Update */

/** @param {HTMLFormElement} form */
export function converse(form) {
  const [field, button] = [form.querySelector("textarea"), form.querySelector("button")];
  const conversation = document.querySelector(".conversation");
  if (!field || !button || !conversation) return;
  /** @type {{ question: string, answer: string }[]} */
  const history = [];

  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    button.click();
  });

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const question = field.value;
    const turn = element("div", { class: "tight" }, element("p", { class: "steps" }, "Asking…"));
    conversation.append(element("p", { class: "question" }, question), turn);
    button.disabled = true;
    try {
      const response = await post(form, form.action, { question, history: JSON.stringify(history) });
      for await (const { step, html, answer } of updates(response)) {
        if (step) turn.append(element("p", { class: "steps" }, step));
        // The server's template has escaped all the text in it.
        if (html) turn.innerHTML = html;
        if (answer) history.push({ question, answer });
        if (answer && field.value === question) field.value = "";
      }
      all("[data-chart]", turn).forEach(drawChart);
    } catch {
      turn.append(element("p", { class: "notice danger" }, "No answer came. Reload the page, and ask again."));
    }
    button.disabled = false;
  });
}

/**
 * The reply is one JSON object a line.
 * @param {Response} response
 * @returns {AsyncGenerator<Update>}
 */
async function* updates(response) {
  if (!response.ok || response.redirected || !response.body) throw new Error("refused");
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}
