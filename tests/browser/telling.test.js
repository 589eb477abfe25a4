import assert from "node:assert/strict";
import { test } from "node:test";
import { squaresWith } from "./support.js";
import { open } from "./user.js";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };
const WIPE_OUT = '[Black "First"]\n[White "Second"]\n1. e6 f4 2. e3 f6 3. g5 d6 4. e7 f5 5. c5\n';

test("a record that cannot be read dims the board, and drops the last one's players", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.paste(WIPE_OUT);
  await user.paste('[Black "Third"]\n1. f5 zz\n');
  assert.deepEqual(
    [await user.page.locator("#stage.stale").count(), await user.page.textContent("#headings")],
    [1, ""],
  );
});

test("a pasted record is not read under the rules of the game before it", async (t) => {
  const user = await open(t, ["human", "human"]);
  for (const [before, record] of [
    ["8 anti", WIPE_OUT],
    ["4", WIPE_OUT],
    ["8 anti", "e6f4e3f6g5d6e7f5c5"],
  ]) {
    await user.paste(`game reversi ${before}`);
    await user.paste(record ?? "");
    assert.match((await user.message()) ?? "", /^Black wins 64–0/);
  }
});

test("a byte order mark does not shift a fault's mark", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.paste("\ufeffgame reversi\nf5 a1 c3");
  assert.deepEqual(await user.page.locator("#marks mark").allTextContents(), ["a1"]);
});

test("a line game has no score", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.paste("game connect4; 4 4");
  assert.deepEqual(await user.page.locator("#scores b").allTextContents(), ["", ""]);
  await user.paste("game connect4; 4 d1");
  assert.match((await user.message()) ?? "", /^Yellow cannot .* by Red/);
});

test("each claim's state is at its line, and undecided is not drawn as false", async (t) => {
  const user = await open(t, ["human", "human"]);
  const states = () =>
    user.page.locator("#marks > div").evaluateAll((rows) => rows.map((row) => row.dataset.state ?? ""));
  const lines = ["game reversi", "expect turn X", "expect over", "expect value +2", "expect engine best"];
  await user.paste([...lines, "game tictactoe; a3 b2 c1 a1", "expect sound", "game reversi; a1"].join("\n"));
  await user.key("Control+Home");
  assert.deepEqual((await states()).slice(0, 5), ["", "holds", "fails", "searching", "skipped"]);
  assert.equal(await user.page.locator("#claims.busy").count(), 1);
  await user.page.locator("#claims:not(.busy)").waitFor();
  assert.deepEqual(await states(), ["", "holds", "fails", "undecided", "skipped", "", "elsewhere", ""]);
  assert.deepEqual(await user.page.locator("#marks mark.undecided").allTextContents(), ["expect value +2"]);
  assert.doesNotMatch(await user.page.innerText("#faults"), /--/);
  assert.deepEqual(await user.page.locator("#faulty-games button").allTextContents(), ["1", "3"]);
  await user.page.fill("#game", "2");
  await user.key("Tab");
  await user.page.locator('#marks > :nth-child(7)[data-state="holds"]').waitFor();
});

test("in a record the user may move for the computer's side", async (t) => {
  const user = await open(t, ["human", "greedy"]);
  await user.paste("f5 d6 c3 d3");
  await user.press("#moves >> text=f5");
  await user.play("f6");
  assert.equal(await squaresWith(user.page, "last"), "f6");
});

test("a reload lets the computer go on, and a pause is said", async (t) => {
  const user = await open(t, ["human", "greedy"]);
  await user.play("f5");
  await user.reload();
  await user.wait();
  assert.equal(await user.text(), "game reversi 8\nf5 f4\n");
  await user.paste("d3");
  await user.reload();
  assert.equal(await user.status(), "Paused. Continue, or move for White.");
});

test("one's own forced pass is still told after the computer's move", async (t) => {
  const user = await open(t, ["human", "greedy"]);
  await user.paste("d3c3b3b2f5a3a1");
  await user.play("c1");
  await user.wait();
  assert.equal(await user.status(), "Black had no move and passed.");
});

test("a click on a fault scrolls to its line, which is numbered", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.paste(`game reversi\n${"# filler\n".repeat(60)}a1\n${"# filler\n".repeat(60)}`);
  await user.page.click("#faults button");
  const [mark, frame] = [
    await user.page.locator("#marks mark").boundingBox(),
    await user.page.locator("#editor").boundingBox(),
  ];
  assert.ok(mark && frame && mark.y > frame.y && mark.y < frame.y + frame.height);
  const number = user.page
    .locator("#marks > div")
    .first()
    .evaluate((row) => getComputedStyle(row, "::before").content);
  assert.match(await number, /counter\(line\)/);
});

test("a choice of game applies at once", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.play("f5");
  await user.choose("connect4");
  assert.deepEqual(
    [await user.text(), await user.status()],
    ["game connect4 7x6\n", "New game. Undo brings back the last one."],
  );
});

test("on a phone Undo is in sight, and a tap on a small square is first shown", async (t) => {
  const user = await open(t, ["human", "human"], PHONE);
  await user.paste('game gomoku "A title"; tag black "First"');
  await user.page.evaluate(() => scrollTo(0, 0));
  const undo = await user.page.locator("#undo").boundingBox();
  assert.ok(undo && undo.y + undo.height <= 640);
  for (const name of ["g7", "h8"]) await user.page.tap(`.square[data-name="${name}"]`);
  assert.deepEqual(
    [await squaresWith(user.page, "piece-X"), await user.page.textContent("#ply")],
    ["h8", "0 / 0"],
  );
  await user.page.tap('.square[data-name="h8"]');
  await user.settle();
  assert.equal(await user.page.textContent("#ply"), "1 / 1");
});

test("full screen on its side has the controls and a board of full height", async (t) => {
  const user = await open(t, ["human", "human"], { viewport: { width: 640, height: 360 } });
  await user.press("#full-screen");
  const board = await user.page.locator("#stage:fullscreen #board > svg").boundingBox();
  const undo = await user.page.locator("#stage:fullscreen #undo").boundingBox();
  assert.ok(board && board.height > 320 && board.width > 320 && undo && undo.y + undo.height <= 360);
});

test("the list of moves is one tab stop, with arrows inside it", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.paste("f5 d6 c3 d3");
  assert.equal(await user.page.locator('#moves button:not([tabindex="-1"])').count(), 1);
  await user.page.focus('#moves [tabindex="0"]');
  await user.key("ArrowUp");
  assert.equal(await user.page.textContent("#moves :focus"), "3c3");
});
