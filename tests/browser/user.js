import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { newPage, PLYSCRIPT, stopClock } from "./support.js";

const server = spawn(PLYSCRIPT, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
after(() => server.kill());
export const [address] = await once(createInterface(server.stdout), "line");

/**
 * The page with its clock stopped.
 *
 * @param {import("node:test").TestContext} t
 * @param {[string, string]} seats
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function open(t, [x, o], options) {
  const page = await newPage(t, options);
  await stopClock(page);
  await page.goto(address);
  await userOf(page).settle();
  await page.selectOption("#seat-0", x);
  await page.selectOption("#seat-1", o);
  return userOf(page);
}

/** @param {import("playwright-core").Page} page */
export function userOf(page) {
  const settle = () => page.locator('#stage[aria-busy="false"]').waitFor();
  const user = {
    page,
    settle,
    text: () => page.inputValue("#text"),
    message: () => page.textContent("#message"),
    status: () => page.textContent("#status"),
    place: () => page.textContent("#ply"),
    seats: async () => `${await page.inputValue("#seat-0")} ${await page.inputValue("#seat-1")}`,
    /** @param {string} name */
    label: (name) => page.textContent(`[data-name="${name}"] .label`),
    /** @param {string} keys */
    async key(keys) {
      await page.keyboard.press(keys);
      await settle();
    },
    async reload() {
      await page.reload();
      await settle();
    },
    /** @param {string} variant */
    async choose(variant) {
      await page.selectOption("#variant", variant);
      await settle();
    },
    /** @param {string} selector */
    async press(selector) {
      await page.click(selector);
      await settle();
    },
    /** @param {string} squares */
    async play(squares) {
      for (const name of squares.split(" ")) await user.press(`.square[data-name="${name}"]`);
    },
    async wait() {
      await page.clock.runFor(500);
      await settle();
    },
    /** @param {string} text */
    async paste(text) {
      await page.fill("#text", text);
      await user.wait();
    },
  };
  return user;
}
