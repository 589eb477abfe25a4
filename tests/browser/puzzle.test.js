import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { openWritten, PLYSCRIPT, squaresWith } from "./support.js";

const FORK = 'game tictactoe "</script><i>A fork"; a3 b2 c1 a1; expect sound';
const FOURS = "game renju; position { X f8 g8 h9 h10 m3; O j6 k5 l4 a1 } turn O; expect vcf";
const TWO_ORDERS = `game gomoku; position { X b3 c3 d3 b6 c6 d6 e4; O a3 a6 d5 c15 e15 g15 i15 } turn X; expect vcf`;
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };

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
  await page.click("#back");
  assert.equal(await squaresWith(page, "last"), "b3");
  await page.click("#retry");
  assert.equal(await squaresWith(page, "piece-X"), "a3 c1");
  await page.click("#answer");
  assert.equal(await page.innerText("#message"), "The answer is c3. X wins in 2.");
});

test("a set works on a phone, where a small square takes two taps", async (t) => {
  const page = await openWritten(t, ["render", "--puzzle", "-e", FORK, "-e", FOURS], PHONE);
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

/**
 * Taps a square, twice if the page asks for that.
 *
 * @param {import("playwright-core").Page} page
 * @param {string} name
 */
async function tap(page, name) {
  const square = `.square[data-name="${name}"]`;
  await page.tap(square);
  if ((await page.innerText("#message")).startsWith("Tap ")) await page.tap(square);
  await page.clock.runFor(10_000);
  return page.innerText("#message");
}

/**
 * Asks for a puzzle's answer, and steps through it.
 *
 * @param {import("playwright-core").Page} page
 * @param {number} index
 */
async function answerTo(page, index) {
  await page.selectOption("#choice", { index });
  await page.tap("#answer");
  while (await page.isEnabled("#forward")) await page.tap("#forward");
  return (await page.innerText("#played")).split(" ");
}

for (const name of ["sound", "renju"]) {
  test(`each puzzle of ${name}.game is failed and then solved on a phone`, async (t) => {
    const file = fileURLToPath(new URL(`../../games/puzzles/${name}.game`, import.meta.url));
    const judged = execFileSync(PLYSCRIPT, ["puzzle", file, "--json", "--tries"], { encoding: "utf8" });
    const puzzles = judged
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const page = await openWritten(t, ["render", "--puzzle", file], PHONE);
    const key = await openWritten(t, ["render", "--puzzle", file], PHONE);
    for (const [index, { tries }] of puzzles.entries()) {
      const line = await answerTo(key, index);
      await page.selectOption("#choice", { index });
      const buttons = await page.locator("#retry").boundingBox();
      assert.match(await tap(page, tries[0].move), / fails\. /);
      assert.deepEqual(await page.locator("#retry").boundingBox(), buttons);
      await page.tap("#retry");
      let message = "";
      for (const move of line.filter((move, ply) => ply % 2 === 0 && move !== "pass")) {
        assert.doesNotMatch(message, /Solved/);
        message = await tap(page, move);
      }
      assert.match(message, /^Solved\./);
      assert.equal(await page.innerText("#played"), line.join(" "));
    }
    assert.equal(await page.innerText("#tally"), `${puzzles.length} of ${puzzles.length} solved`);
  });
}

test("every order of a solution is followed until the five is on the board", async (t) => {
  const page = await openWritten(t, ["render", "--puzzle", "-e", TWO_ORDERS], PHONE);
  for (const order of [
    ["e3", "e6", "e5"],
    ["e6", "e3", "e5"],
  ]) {
    await page.tap("#restart");
    for (const move of order) assert.match(await tap(page, move), /is right.*Your move/);
    const blocked = await squaresWith(page, "last");
    assert.match(await tap(page, blocked === "e2" ? "e7" : "e2"), /^Solved/);
    assert.equal((await squaresWith(page, "won")).split(" ").length, 5);
  }
});

test("progress survives a reload and Back, and a copied answer earns no tick", async (t) => {
  const page = await openWritten(t, ["render", "--puzzle", "-e", FORK, "-e", FOURS]);
  await play(page, "c3");
  await page.reload();
  assert.equal(await page.innerText("#played"), "c3 b3");
  await page.click("#next");
  await page.click("#answer");
  await page.click("#retry");
  assert.match(await play(page, "i7"), /^That is the answer that you were shown/);
  await page.goBack();
  assert.match(await play(page, "c2"), /^Solved/);
  await page.reload();
  assert.equal(await page.innerText("#tally"), "1 of 2 solved");
});
