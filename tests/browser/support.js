// The real server on the built-in sample, a stand-in for a model provider, and Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import axe from "axe-core";
import { chromium } from "playwright-core";

/** @import { AddressInfo } from "node:net" */

const DESKTOP = { width: 1280, height: 800 };
/** The width at which WCAG asks that nothing scroll sideways. */
const PHONE = { width: 320, height: 640 };
const OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

/**
 * An OpenAI-compatible provider on loopback that always says the same.
 * @param {string} content
 */
export async function startProvider(content) {
  const choices = [{ index: 0, finish_reason: "stop", message: { role: "assistant", content } }];
  const server = createServer((_, response) => {
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ id: "1", model: "stand-in", choices }));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}/v1`;
}

/** @param {string} settings */
export async function startServer(settings) {
  const home = mkdtempSync(join(tmpdir(), "dutyref-browser-"));
  writeFileSync(join(home, "config.toml"), settings);
  const program = process.env.DUTYREF_PROGRAM ?? assert.fail("run .ci/browser");
  const server = spawn(program, ["--home", home, "serve", "--port", "0"]);
  const exited = once(server, "exit");
  const stop = async () => {
    server.kill();
    await exited;
    rmSync(home, { recursive: true });
  };
  let log = "";
  for await (const line of createInterface(server.stderr)) {
    const link = /one-time link: (\S+)/.exec(line)?.[1];
    if (link) return { firstAccountLink: link, url: new URL(link).origin, stop };
    log += `${line}\n`;
  }
  throw new Error(`the server did not start:\n${log}`);
}

/** @param {string} url */
export async function openBrowser(url) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: OFFLINE });
  const page = await browser.newPage({ baseURL: url, viewport: DESKTOP });
  /** @type {string[]} */
  const faults = [];
  // The login page that carries a form has status 401, which Chromium reports as an error.
  page.on("console", (message) => message.type() === "error" && !message.text().includes("status of 401") && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(`asked for ${request.url()}`));

  /** Fails on an axe-core violation, in light on a desktop or in dark on a phone, or on any fault so far. */
  async function audit() {
    await page.waitForLoadState();
    await page.evaluate(axe.source);
    for (const [viewport, colorScheme] of /** @type {const} */ ([[PHONE, "dark"], [DESKTOP, "light"]])) {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      /** @type {axe.AxeResults} */
      const found = await page.evaluate(`axe.run({ preload: false, resultTypes: ["violations"], rules: { "target-size": { enabled: true } } })`);
      faults.push(...found.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`));
      if ((await page.evaluate(() => document.documentElement.scrollWidth)) > viewport.width) faults.push("scrolls sideways");
    }
    assert.deepEqual(faults.splice(0), [], `on ${page.url()}`);
  }

  return { page, audit, close: () => browser.close() };
}
