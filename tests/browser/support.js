import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const PLYSCRIPT =
  process.env.PLYSCRIPT ?? fileURLToPath(new URL("../../target/debug/plyscript", import.meta.url));

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  // Chromium's sandbox does not start for root.
  chromiumSandbox: process.getuid?.() !== 0,
});
after(() => browser.close());

/**
 * A fresh page, on which any error fails the test.
 *
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function newPage(test, options) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  page.setDefaultTimeout(15_000);
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on(
    "console",
    (entry) => entry.type() === "error" && !entry.text().includes("ERR_FAILED") && errors.push(entry.text()),
  );
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

/**
 * The squares on which a shape is drawn.
 *
 * @param {import("playwright-core").Page} page
 * @param {string} shape
 */
export function squaresWith(page, shape) {
  return page
    .locator(`.square:has([href="#${shape}"])`)
    .evaluateAll((squares) => squares.map((square) => square.dataset.name).join(" "));
}

/**
 * Opens, offline, the file that a command writes.
 *
 * @param {import("node:test").TestContext} test
 * @param {string[]} command
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function openWritten(test, command, options) {
  const folder = mkdtempSync(join(tmpdir(), "plyscript-"));
  test.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "page.html");
  execFileSync(PLYSCRIPT, [...command, "-o", file], { stdio: "ignore" });
  const page = await newPage(test, { offline: true, ...options });
  await stopClock(page);
  await page.goto(pathToFileURL(file).href);
  return page;
}

/**
 * A delay then ends only when a test says so.
 *
 * @param {import("playwright-core").Page} page
 */
export async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
}
