import assert from "node:assert/strict";
import { test } from "node:test";
import { openWritten, squaresWith } from "./support.js";

const FORK = 'game tictactoe "</script><i>A fork"; a3 b2 c1 a1; expect sound';
const FOURS = "game renju; position { X f8 g8 h9 h10 m3; O j6 k5 l4 a1 } turn O; expect vcf";

/**
 * @param {import("playwright-core").Page} page
 * @param {string} name
 */
async function play(page, name) {
  await page.click(`.square[data-name="${name}"]`);
  await page.clock.runFor(10_000);
  return page.innerText("#message");
}

test("a puzzle hides its answer, plays the defence, and is solved", async (t) => {
  const page = await openWritten(t, ["render", "--puzzle", "-e", FORK]);
  assert.equal(await page.textContent("#task"), "X to play and win in 2.");
  assert.equal(await page.textContent("#headings"), "</script><i>A fork");
  assert.doesNotMatch(await page.innerText("main"), /c3/);
  const defence = /^c3 is right. O answers (b3|c2). Your move.$/.exec(await play(page, "c3"))?.[1];
  assert.equal(await squaresWith(page, "last"), defence);
  assert.equal(await play(page, defence === "b3" ? "c2" : "b3"), "Solved.");
  assert.equal((await squaresWith(page, "won")).split(" ").length, 3);
});

test("a wrong try is refuted on the board, and can be taken back", async (t) => {
  const page = await openWritten(t, ["render", "--puzzle", "-e", FORK]);
  assert.equal(await play(page, "b2"), "b2 cannot be played.");
  assert.equal(await play(page, "b3"), "b3 fails. Then O wins in 1.");
  assert.equal(await squaresWith(page, "won"), "c3 b2 a1");
  await page.click("#retry");
  assert.equal(await squaresWith(page, "piece-X"), "a3 c1");
  await page.click("#answer");
  assert.equal(await page.innerText("#message"), "The answer is c3. X wins in 2.");
});

test("a set works on a phone, where a small square takes two taps", async (t) => {
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true };
  const page = await openWritten(t, ["render", "--puzzle", "-e", FORK, "-e", FOURS], phone);
  await page.tap("#next");
  assert.equal(await page.textContent("#task"), "White to play and win by fours in 2.");
  await page.tap('.square[data-name="a15"]');
  assert.equal(await page.innerText("#message"), "Tap a15 again to play it.");
  await page.tap('.square[data-name="a15"]');
  assert.equal(
    await page.innerText("#message"),
    "a15 fails. That makes no four, so Black is free to defend.",
  );
  const box = await page.locator("#answer").boundingBox();
  assert.ok(box && box.y + box.height <= 640);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
