// Adds the conveniences. Only the charts and the assistant need scripts to work at all.

import { converse } from "./assistant.js";
import { drawChart } from "./chart.js";
import { all } from "./dom.js";
import { acceptDrops } from "./dropzone.js";
import { decideByKey } from "./keys.js";
import { offerPreview } from "./preview.js";
import { suggest } from "./suggest.js";
import { decideInPlace } from "./worksheet.js";

for (const field of all("[data-suggest]")) {
  const takesText = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  if (takesText && field.form) suggest(field, field.form);
}

for (const button of all("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

for (const form of document.forms) {
  if (form.matches("[data-assistant]")) converse(form);
}

for (const button of all("[data-preview]")) {
  if (button instanceof HTMLButtonElement) offerPreview(button);
}

// Results are never cached. Under an address of their own, Back asks the server for them, and the history holds no question.
for (const results of all("[data-address]")) history.replaceState(null, "", results.dataset.address);

all("[data-chart]").forEach(drawChart);
all(".dropzone").forEach(acceptDrops);
all("table.worksheet").forEach(decideInPlace);
decideByKey();
