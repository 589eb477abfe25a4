import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { squaresWith } from "./support.js";
import { open } from "./user.js";

test("a whole game by clicks comes out as a script", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.play("a1");
  assert.equal(await user.message(), "Black cannot play a1: it flips no discs");
  await user.play("e6 f4 e3 f6 g5 d6 e7 f5 c5");
  assert.equal(await user.message(), "Black wins 64–0, counting 51 empty squares.");
  assert.deepEqual(await user.page.locator("#scores b").allTextContents(), ["13", "0"]);
  await user.page.reload();
  await user.wait();
  assert.equal(await user.message(), "Black wins 64–0, counting 51 empty squares.");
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
  assert.equal(await user.text(), "d3c3b3b2f5a3a1");
});

test("computer plays computer to the end", async (t) => {
  const user = await open(t, ["strong", "strong"]);
  await user.choose("tictactoe");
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
    /^Line 3: Black cannot play a1: it flips no discs/,
  );
  assert.equal(await user.page.textContent("#headings"), "<b>Zoë</b> 😀 v Bo");
  assert.equal(await squaresWith(user.page, "last"), "d6");
  await user.play("c3");
  assert.equal(await user.text(), record);
});

test("bare moves are read as Reversi, and bare columns as Connect Four", async (t) => {
  const user = await open(t, ["human", "human"]);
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
  await user.press("#pause");
  await user.wait();
  assert.equal(await user.text(), "game reversi 8\nf5 f4\n");
});

test("a rectangular board fits a phone, and takes the keyboard", async (t) => {
  const user = await open(t, ["human", "human"], { viewport: { width: 360, height: 700 } });
  await user.choose("connect4");
  await user.page.fill("#columns", "9");
  await user.key("Enter");
  await user.play("i6");
  await user.page.focus('.square[tabindex="0"]');
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await user.page.keyboard.press(key);
  await user.settle();
  assert.equal(await user.text(), "game connect4 9x6\ni1 c1\n");
  assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), 360);
  await user.press("#full-screen");
  await user.page.locator("#stage:fullscreen").waitFor();
});

test("a flip is animated and stays marked, and is still under reduced motion", async (t) => {
  for (const reducedMotion of /** @type {const} */ (["no-preference", "reduce"])) {
    const user = await open(t, ["human", "human"], { reducedMotion });
    await user.play("f5");
    assert.equal(await user.page.getAttribute(".flipped", "data-name"), "e5");
    assert.equal(await user.page.locator(".ghost").count(), reducedMotion === "reduce" ? 0 : 1);
  }
});

test("the variants can be chosen, and renju has its pass and its fouls", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.press("#anti");
  assert.equal(await user.text(), "game reversi 8 anti\n");
  await user.choose("gomoku");
  await user.page.fill("#line", "4");
  await user.key("Enter");
  assert.equal(await user.text(), "game gomoku 15 line 4\n");
  await user.choose("renju");
  await user.play("f8 a1 g8 a3 h9 a5 h10");
  await user.press("#pass");
  assert.equal(await squaresWith(user.page, "foul"), "h8");
  await user.play("h8");
  await user.wait();
  await user.play("h8");
  assert.equal(
    await user.page.textContent("#message.over"),
    "Black fouls with a double-three at h8. White wins.",
  );
});

test("a hint says whether it is proved, and a side can resign", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.press("#hint");
  await user.page.getByText("It is not proved best.").waitFor();
  await user.paste("game tictactoe; a3 b2 c1 a1");
  await user.press("#hint");
  await user.page.getByText("c3 is best: X wins in 2.").waitFor();
  await user.press("#resign");
  assert.equal(await user.message(), "X resigns. O wins.");
});

test("values and the review come on request", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.paste("game tictactoe; a3 b2 c1 a1");
  await user.press("#values");
  await user.wait();
  assert.equal(await user.page.textContent('[data-name="c3"] .label.best'), "W2");
  await user.press("#values");
  await user.press("#review");
  await user.page.getByText("The result turned at move 4: O a1 turns a draw into a loss.").waitFor();
  assert.equal(await user.page.textContent("#moves [aria-current]"), "4a1??");
  assert.equal(await user.page.locator("#graph [data-ply]").count(), 5);
});

test("a file opens as text, and a game of an archive as a script", async (t) => {
  const user = await open(t, ["human", "human"]);
  const buffer = Buffer.from('\ufeff[Black "Zoë"]\r\n1. f5 d6\r\n', "utf16le");
  await user.page.setInputFiles("#file", { name: "a b.pgn", mimeType: "text/plain", buffer });
  await user.page.locator("#headings", { hasText: "Zoë v ?" }).waitFor();
  await user.page.setInputFiles("#file", "../mutation/seeds/wthor");
  await user.page.click("#archive-games button");
  await user.page.waitForFunction(() =>
    document.querySelector("textarea")?.value.startsWith("game reversi 8\n"),
  );
});
