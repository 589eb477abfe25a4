import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { newPage, PLYSCRIPT, squaresWith } from "./support.js";

const server = spawn(PLYSCRIPT, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
after(() => server.kill());
const [address] = await once(createInterface(server.stdout), "line");

/**
 * The page with its clock stopped, so that a delay ends only when a test says so.
 *
 * @param {import("node:test").TestContext} t
 * @param {[string, string]} seats
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
async function open(t, [x, o], options) {
  const page = await newPage(t, options);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.goto(address);
  const settle = () => page.locator('#stage[aria-busy="false"]').waitFor();
  await settle();
  await page.selectOption("#seat-0", x);
  await page.selectOption("#seat-1", o);
  const user = {
    page,
    settle,
    text: () => page.inputValue("#text"),
    message: () => page.textContent("#message"),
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

test("a whole game by clicks comes out as a script", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.play("a1");
  assert.equal(await user.message(), "X cannot play a1: it flips no discs");
  await user.play("e6 f4 e3 f6 g5 d6 e7 f5 c5");
  assert.equal(await user.message(), "Black wins 64–0.");
  assert.deepEqual(await user.page.locator("#scores b").allTextContents(), ["64", "0"]);
  await user.page.reload();
  await user.wait();
  assert.equal(await user.message(), "Black wins 64–0.");
  const [download] = await Promise.all([user.page.waitForEvent("download"), user.press("#download")]);
  assert.equal(download.suggestedFilename(), "plyscript.game");
  assert.equal(readFileSync(await download.path(), "utf8"), "game reversi 8\ne6 f4 e3 f6 g5 d6 e7 f5 c5\n");
});

test("a forced pass is made and announced, and undone with its move", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.paste("d3c3b3b2f5a3a1");
  await user.play("c1");
  assert.equal(await user.message(), "Black has no move and passes. White to move.");
  assert.match(await user.text(), /a1 c1 pass\n$/);
  await user.press("#undo");
  assert.match(await user.text(), /a3 a1\n$/);
  await user.page.click("#restore");
  assert.equal(await user.text(), "d3c3b3b2f5a3a1");
});

test("computer plays computer to the end", async (t) => {
  const user = await open(t, ["strong", "strong"]);
  await user.page.selectOption("#variant", "tictactoe");
  await user.press("#new");
  for (let ply = 0; ply < 9; ply++) {
    assert.equal(await user.page.textContent("#ply"), `${ply} / ${ply}`);
    await user.wait();
  }
  assert.equal(await user.message(), "A draw.");
});

test("a new game cancels a computer's move, in its delay or on its way", async (t) => {
  const user = await open(t, ["human", "greedy"]);
  await user.play("f5");
  await user.wait();
  assert.equal(await user.text(), "game reversi 8\nf5 f4\n");

  await user.play("e3");
  await user.page.clock.runFor(300);
  await user.press("#new");
  await user.wait();
  assert.equal(await user.text(), "game reversi 8\n");

  await user.play("f5");
  await user.page.route("**/answer", (route) => route.request().postDataJSON().action || route.continue());
  await Promise.all([user.page.waitForRequest("**/answer"), user.page.clock.runFor(500)]);
  await Promise.all([user.page.waitForEvent("requestfailed"), user.press("#new")]);
  assert.deepEqual([await user.text(), await user.message()], ["game reversi 8\n", "Black to move."]);
});

test("a pasted illegal move is marked, and the board stops before it", async (t) => {
  const user = await open(t, ["human", "greedy"]);
  const record = '[Black "<b>Zoë</b> 😀"]\n[White "Bo"]\n1. f5 d6 2. a1 c3\n';
  await user.paste(record);
  assert.deepEqual(await user.page.locator("#marks mark").allTextContents(), ["a1"]);
  assert.match(
    (await user.page.textContent("#faults")) ?? "",
    /^Line 3: X cannot play a1: it flips no discs/,
  );
  assert.equal(await user.page.textContent("#headings"), "<b>Zoë</b> 😀 v Bo");
  assert.equal(await squaresWith(user.page, "last"), "d6");
  await user.play("c3");
  assert.equal(await user.text(), record);
});

test("bare moves are read as the chosen game, or else as Reversi", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.page.selectOption("#variant", "connect4");
  await user.paste("4453");
  assert.equal(await squaresWith(user.page, "last"), "c1");
  await user.paste("f5d6c3");
  assert.equal(await user.message(), "White to move.");
});

test("a new game keeps the script's options, and a reload keeps the players", async (t) => {
  const user = await open(t, ["human", "strong"]);
  await user.paste("game reversi 6 anti; c2");
  await user.press("#new");
  assert.equal(await user.text(), "game reversi 6 anti\n");
  await user.page.reload();
  assert.equal(await user.page.inputValue("#seat-1"), "strong");
});

test("the computer leaves a pasted game alone until it is told to go on", async (t) => {
  const user = await open(t, ["human", "greedy"]);
  await user.paste("d3c3\nf5\n");
  await user.page.fill("#game", "2");
  await user.page.keyboard.press("Tab");
  await user.settle();
  await user.wait();
  assert.deepEqual([await user.text(), await squaresWith(user.page, "last")], ["d3c3\nf5\n", "f5"]);
  await user.press("text=Continue");
  await user.wait();
  assert.equal(await user.text(), "game reversi 8\nf5 f4\n");
});

test("a rectangular board fits a phone, and takes the keyboard", async (t) => {
  const user = await open(t, ["human", "human"], { viewport: { width: 360, height: 700 } });
  await user.page.selectOption("#variant", "connect4");
  await user.page.fill("#columns", "9");
  await user.press("#new");
  await user.play("i6");
  await user.page.focus('.square[tabindex="0"]');
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await user.page.keyboard.press(key);
  await user.settle();
  assert.equal(await user.text(), "game connect4 9x6\ni1 c1\n");
  assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), 360);
  await user.press("#full-screen");
  await user.page.locator("#stage:fullscreen").waitFor();
});
