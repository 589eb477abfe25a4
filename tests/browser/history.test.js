import assert from "node:assert/strict";
import { test } from "node:test";
import { squaresWith } from "./support.js";
import { open } from "./user.js";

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

test("Undo in the middle of a game takes back the move in view, and deletes nothing", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.play(SIX);
  await user.press("#moves >> text=c3");
  await user.press("#undo");
  assert.deepEqual([await user.text(), await squaresWith(user.page, "last")], [PLAYED, "d6"]);
});

test("the move that was played is a step forward, and another leaves a branch to walk", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.play(SIX);
  await user.press("#moves >> text=d6");
  await user.play("c3");
  assert.deepEqual([await user.text(), await user.page.textContent("#ply")], [PLAYED, "3 / 6"]);
  await user.play("g5");
  await user.press("#moves .branch >> text=c4");
  assert.equal(await squaresWith(user.page, "last"), "c4");
  await user.play("b3");
  assert.equal(await user.page.textContent("#ply"), "6 / 6");
  assert.match(await user.text(), /g5.*d3 c4\nb3\n$/s);
});

test("with the server stopped, New game changes nothing and typing dims the board", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.play("f5");
  await user.page.route("**/answer", (route) => route.abort());
  await user.press("#new");
  assert.deepEqual([await user.text(), await squaresWith(user.page, "last")], ["game reversi 8\nf5\n", "f5"]);
  assert.match((await user.message()) ?? "", /the server does not answer/);
  await user.paste("d3");
  assert.equal(await user.page.locator("#stage.stale").count(), 1);
});
