import assert from "node:assert/strict";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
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
  const page = await browser.newPage(options);
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (entry) => entry.type() === "error" && errors.push(entry.text()));
  test.after(async () => {
    await page.close();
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
