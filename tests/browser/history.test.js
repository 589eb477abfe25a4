import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { squaresWith } from "./support.js";
import { address, open, userOf } from "./user.js";

const SIX = "f5 d6 c3 d3 c4 f4";
const PLAYED = `game reversi 8\n${SIX}\n`;

test("Enter in the form keeps the game, and New game can be undone after a reload", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.play(SIX);
  await user.page.focus("#columns");
  await user.key("Enter");
  assert.equal(await user.text(), PLAYED);
  await user.press("#new");
  await user.reload();
  await user.press("#undo");
  assert.deepEqual([await user.text(), await squaresWith(user.page, "last")], [PLAYED, "f4"]);
  await user.press("#redo");
  assert.equal(await user.text(), "game reversi 8\n");
});

test("each change is stored at once, with the game and the ply in view", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.paste(`d3 c3\n${SIX}\n`);
  await user.page.fill("#game", "2");
  await user.key("Tab");
  await user.press("#back");
  // A crash sends no `pagehide`, and leaves only what outlasts the tab.
  const stored = await user.page.evaluate(() => localStorage.getItem("plyscript") ?? "");
  await user.page.addInitScript(
    (text) => [sessionStorage.clear(), localStorage.setItem("plyscript", text)],
    stored,
  );
  await user.reload();
  assert.deepEqual(
    [await user.page.inputValue("#game"), await user.page.textContent("#ply")],
    ["2", "5 / 6"],
  );
});

test("Ctrl+Z goes back through moves, pastes and typing", async (t) => {
  const user = await open(t, ["human", "greedy"]);
  await user.paste("game reversi\nf5 d6");
  await user.page.keyboard.type(" c3 d3");
  await user.wait();
  await user.play("c4");
  await user.wait();
  await user.page.focus("#text");
  for (const text of ["game reversi\nf5 d6 c3 d3", "game reversi\nf5 d6", "game reversi 8\n"]) {
    await user.key("Control+z");
    assert.equal(await user.text(), text);
  }
  await user.key("Control+Shift+z");
  assert.equal(await squaresWith(user.page, "last"), "d6");
});

test("stepping is no edit: Undo takes back the last move wherever the cursor is, and Redo restores it", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.play(SIX);
  await user.key("Home");
  await user.press("#undo");
  assert.deepEqual([await user.text(), await user.place()], ["game reversi 8\nf5 d6 c3 d3 c4\n", "5 / 5"]);
  await user.press("#redo");
  assert.deepEqual([await user.text(), await user.place()], [PLAYED, "0 / 6"]);
});

test("the move that was played is a step forward, another starts a branch, and an old line is extended", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.play(SIX);
  await user.press("#moves >> text=d6");
  await user.play("c3");
  assert.deepEqual([await user.text(), await user.place()], [PLAYED, "3 / 6"]);
  await user.play("g5");
  await user.press("#moves >> text=f4");
  await user.play("e3");
  await user.press("#moves .branch >> text=g5");
  await user.play("f6");
  assert.equal(await user.text(), "game reversi 8\nf5 d6 c3\nbranch { g5 f6 }\nd3 c4 f4 e3\n");
});

test("one Undo after New game brings back the old game with its players, and no button moves", async (t) => {
  const user = await open(t, ["human", "greedy"], { viewport: { width: 390, height: 844 } });
  const boxes = () =>
    Promise.all(["#undo", "#redo", "#resign", "#back"].map((id) => user.page.locator(id).boundingBox()));
  await user.paste('game reversi "A title"; tag black Ada; f5 f6');
  await user.page.evaluate(() => scrollTo(0, 0));
  const [old, before] = [await user.text(), await boxes()];
  await user.choose("connect4");
  await user.page.selectOption("#seat-0", "greedy");
  await user.page.selectOption("#seat-1", "human");
  await user.wait();
  await user.page.evaluate(() => scrollTo(0, 0));
  assert.deepEqual([await user.place(), await boxes()], ["1 / 1", before]);
  await user.press("#undo");
  assert.deepEqual([await user.text(), await user.seats()], [old, "human greedy"]);
  await user.press("#redo");
  assert.deepEqual([await user.place(), await user.seats()], ["1 / 1", "greedy human"]);
});

test("Resign is for the person, and names the side, also when stepped back or paused", async (t) => {
  const user = await open(t, ["human", "greedy"]);
  await user.paste("f5 d6 c3");
  await user.press("#moves >> text=f5");
  assert.equal(await user.page.textContent("#resign"), "Black resigns");
  await user.press("#resign");
  assert.deepEqual([await user.message(), await user.place()], ["Black resigns. White wins.", "3 / 3"]);
});

test("the computer answers a move that is replayed, and says that it waits where the person has stepped to", async (t) => {
  const user = await open(t, ["human", "greedy"]);
  await user.play("f5");
  await user.wait();
  await user.press("#back");
  await user.wait();
  assert.deepEqual(
    [await user.place(), await user.status()],
    ["1 / 2", "Paused. Continue, or move for White."],
  );
  await user.press("#back");
  await user.play("f5");
  await user.wait();
  assert.deepEqual([await user.place(), await user.text()], ["2 / 2", "game reversi 8\nf5 f4\n"]);
  await user.key("Home");
  await user.play("d3");
  await user.wait();
  assert.equal(await user.place(), "Branch, 2 / 2");
});

test("neither looking nor playing in one tab loses the game of a tab that was closed", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.play("f5 d6");
  const inNewTab = async () => {
    const other = userOf(await user.page.context().newPage());
    await other.page.goto(address);
    await other.settle();
    return other;
  };
  const closed = await inNewTab();
  await closed.paste("game tictactoe; b2 a1");
  await closed.page.close();
  await user.press("#back");
  assert.equal(await (await inNewTab()).text(), "game tictactoe; b2 a1");
  await user.play("f6");
  await user.press("#earlier summary");
  await user.press("#earlier-games >> text=tictactoe");
  assert.equal(await user.text(), "game tictactoe; b2 a1");
});

test("a double tap plays one move, and a foul is played only after a warning", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.choose("connect4");
  await user.play("d6 d6");
  assert.equal(await user.place(), "1 / 1");
  await user.paste("game renju; f8 a1 g8 a3 h9 a5 h10 a7");
  await user.play("h8 h8");
  assert.match((await user.status()) ?? "", /^h8 is a foul/);
  assert.equal(await user.place(), "8 / 8");
});

test("the wheel and Ctrl+Z in a field leave the game alone", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.play("f5 d6");
  await user.page.click("#rows", { position: { x: 8, y: 8 } });
  await user.key("Control+z");
  await user.page.mouse.wheel(0, 120);
  await user.page.locator("#rows:not(:focus)").waitFor();
  await user.play("c3");
  assert.deepEqual(
    [await user.page.inputValue("#rows"), await user.text()],
    ["8", "game reversi 8\nf5 d6 c3\n"],
  );
});

test("what the second release stored in a browser opens whole", async (t) => {
  const user = await open(t, ["human", "human"]);
  const stored = readFileSync("../cases/release-2/browser-storage.json", "utf8");
  const texts = JSON.parse(stored).states.map((/** @type {{text: string}} */ state) => state.text);
  await user.page.evaluate(
    (text) => [sessionStorage.clear(), localStorage.setItem("plyscript", text)],
    stored,
  );
  await user.reload();
  assert.deepEqual([await user.seats(), await user.page.textContent("#note")], ["human greedy", "keep me"]);
  for (const text of texts.toReversed()) {
    await user.wait();
    await user.reload();
    assert.equal(await user.text(), text);
    await user.key("Control+z");
  }
});

test("a slow server shows as busy, and the board comes back when the server does", async (t) => {
  const user = await open(t, ["human", "greedy"]);
  await user.page.route("**/answer", () => {});
  await user.page.click('.square[data-name="f5"]');
  await user.page.getByText("Waiting for the server…").waitFor();
  await user.page.unrouteAll();
  await user.page.route("**/answer", (route) => route.abort());
  await user.paste("d3");
  await user.page.locator("#stage.stale #connection.trouble").waitFor();
  await user.page.unrouteAll();
  await user.page.clock.runFor(2000);
  await user.page.locator("#stage:not(.stale)").waitFor();
  assert.deepEqual([await user.place(), await user.page.isVisible("#connection")], ["1 / 1", false]);
});

test("with the server stopped, New game changes nothing and typing dims the board", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.play("f5");
  await user.page.route("**/answer", (route) => route.abort());
  await user.press("#new");
  assert.deepEqual([await user.text(), await squaresWith(user.page, "last")], ["game reversi 8\nf5\n", "f5"]);
  assert.match((await user.page.textContent("#connection")) ?? "", /the server does not answer/);
  await user.paste("d3");
  assert.equal(await user.page.locator("#stage.stale").count(), 1);
});

test("a game that the computers finished after one move is kept when it is undone", async (t) => {
  const user = await open(t, ["random", "greedy"]);
  await user.choose("tictactoe");
  await user.press("#pause");
  await user.play("b2");
  for (let ply = 0; ply < 5; ply++) await user.wait();
  const played = await user.text();
  await user.press("#undo");
  await user.press("#new");
  await user.press("#earlier summary");
  await user.press("#earlier-games button");
  assert.equal(await user.text(), played);
});

test("deleting what was just typed is an action of its own", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.page.focus("#text");
  await user.key("Control+End");
  for (const deletion of [
    ["Control+a", "Delete"],
    ["Backspace", "Backspace"],
  ]) {
    await user.page.keyboard.type("f5 ");
    const typed = await user.text();
    for (const key of deletion) await user.page.keyboard.press(key);
    await user.key("Control+z");
    assert.equal(await user.text(), typed);
  }
});

test("after Undo the computer adds no move that Redo would take away", async (t) => {
  const user = await open(t, ["human", "greedy"]);
  await user.play("f5");
  await user.page.selectOption("#seat-1", "human");
  await user.press("#undo");
  await user.wait();
  assert.deepEqual(
    [await user.place(), await user.status()],
    ["1 / 1", "Paused. Continue, or move for White."],
  );
});
