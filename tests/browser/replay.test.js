import assert from "node:assert/strict";
import { test } from "node:test";
import { openWritten, squaresWith } from "./support.js";

test("a replay steps through its game offline, and its title stays text", async (t) => {
  const title = "</title></script><i>a & b</i><!--";
  const page = await openWritten(t, ["render", "-e", `game reversi "${title}"; e6f4e3f6g5d6e7f5c5`]);
  const score = async () => (await page.locator("#scores b").allTextContents()).join("-");

  assert.deepEqual([await page.title(), await page.textContent("#headings")], [title, title]);
  assert.equal(await score(), "2-2");
  await page.click("#forward");
  assert.deepEqual([await squaresWith(page, "piece-X"), await score()], ["e4 d5 e5 e6", "4-1"]);
  await page.keyboard.press("ArrowRight");
  assert.equal(await squaresWith(page, "last"), "f4");
  await page.keyboard.press("End");
  assert.equal(await page.textContent("#message"), "Black wins 64–0, counting 51 empty squares.");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.textContent("#moves [aria-current]"), "8f5");
  await page.click("#moves >> text=e3");
  assert.equal(await squaresWith(page, "last"), "e3");
  await page.click("#first");
  assert.equal(await squaresWith(page, "legal"), "d3 c4 f5 e6");
});

test("a note is shown at its position, as text", async (t) => {
  const note = "</script><i>sharp</i>";
  const page = await openWritten(t, ["render", "-e", `game reversi; f5!; note "${note}"; d6`]);

  await page.click("#forward");
  assert.equal(await page.textContent("#note"), note);
  assert.equal(await page.textContent("#moves [aria-current]"), "1f5!");
  await page.click("#forward");
  assert.equal(await page.textContent("#note"), "");
});

test("a review's graph tells estimates from proofs, and leads to each ply", async (t) => {
  const game = "game reversi; auto random random seed 2";
  const page = await openWritten(t, ["review", "-e", game, "--exact-from", "10"]);

  assert.equal(await page.locator('#graph [data-ply="5"] .estimated').count(), 1);
  assert.match((await page.textContent('#graph [data-ply="58"] title')) ?? "", /proved/);
  await page.click('#graph [data-ply="20"]');
  assert.match(await page.innerText("#ply"), /^20 /);
  assert.equal(await page.getAttribute("#graph .current", "data-ply"), "20");
});

test("branches can be walked, and a step back past the fork leaves one", async (t) => {
  const script = 'game reversi; f5; branch "<i>Diagonal" { f6!; note "Sharp"; branch { c4 }; e6 f4 }; d6 c3';
  const page = await openWritten(t, ["render", "-e", script]);
  await page.click("#moves >> text=f6!");
  assert.deepEqual([await squaresWith(page, "last"), await page.textContent("#note")], ["f6", "Sharp"]);
  await page.keyboard.press("End");
  assert.deepEqual(
    [await squaresWith(page, "last"), await page.textContent("#ply")],
    ["f4", "Branch, 4 / 4"],
  );
  await page.click("#moves .branch .branch button");
  assert.equal(await squaresWith(page, "last"), "c4");
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
  assert.equal(await squaresWith(page, "last"), "d6");
  assert.equal(await page.locator("#moves >> text=<i>Diagonal").count(), 1);
});

test("the list numbers moves as a diagram does, and the recorded result is given", async (t) => {
  const script = 'game reversi; tag result "44-20"; d3c3b3b2f5a3a1c1 pass e3';
  const page = await openWritten(t, ["render", "-e", script]);
  assert.deepEqual((await page.locator("#moves button").allTextContents()).slice(-3), ["8c1", "pass", "9e3"]);
  assert.equal(await page.textContent("#result"), "Recorded result: Black won 44–20.");
});
