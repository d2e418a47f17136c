// Says how far the server has come with a scan, while its upload or preview is under way.

const POLL_MILLISECONDS = 700;

/**
 * @param {HTMLFormElement} form It holds the line to write on, whose `data-reading` is where the progress comes from.
 * @returns {() => void} Stops it.
 */
export function followReading(form) {
  const line = form.querySelector("[data-reading]");
  if (!(line instanceof HTMLElement)) return () => {};
  let isOver = false;
  const poll = async () => {
    const response = await fetch(line.dataset.reading ?? "").catch(() => null);
    /** @type {{step: string, done: number, total: number} | null} */
    const progress = response?.ok && !response.redirected ? await response.json() : null;
    if (isOver || !progress) return;
    const count = progress.total > 0 ? `: ${progress.done} of ${progress.total} done` : "";
    line.textContent = `${progress.step || "Reading"}${count}…`;
    setTimeout(poll, POLL_MILLISECONDS);
  };
  const stop = () => {
    isOver = true;
    line.textContent = "";
  };
  setTimeout(poll, POLL_MILLISECONDS);
  addEventListener("pagehide", stop, { once: true });
  return stop;
}
