// Lets files be dropped on the label around a file field.

import { announce } from "./dom.js";

/** @param {HTMLElement} zone */
export function acceptDrops(zone) {
  const field = zone.querySelector("input");
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    if (!field || !event.dataTransfer) return;
    field.files = event.dataTransfer.files;
    field.dispatchEvent(new Event("input"));
    announce(`Chosen: ${[...field.files].map((file) => file.name).join(", ")}`);
  });
}
