import assert from "node:assert/strict";
import { test } from "node:test";
import { openWritten, squaresWith } from "./support.js";

const EVENING = [
  'game reversi; tag round 10; tag black "<i>Ada"; tag white Bo; e6f4e3f6g5d6e7f5c5',
  'game reversi; tag round 2; tag black Cy; tag white "<i>Ada"; tag result "20-44"; f5 d6 c3',
  'game reversi; tag round 2; tag black Bo; tag white Di; tag result "32-32"; f5 f6',
].join("\n");

test("many games have an index by round, player and result, and a link each", async (t) => {
  const page = await openWritten(t, ["render", "-e", EVENING, "--title", "Club </title> night"]);
  const listed = () => page.locator("#games a").allTextContents();
  assert.equal(await page.textContent("#title"), "Club </title> night");
  assert.deepEqual(await listed(), ["Game 2", "Game 3", "Game 1"]);
  await page.selectOption("#by-player", "<i>Ada");
  assert.deepEqual(await listed(), ["Game 2", "Game 1"]);
  await page.selectOption("#by-result", "Black won");
  assert.match(await page.innerText("#games tbody"), /^Game 1\s+10\s+<i>Ada\s+Bo\s+64-0\s*$/);
  await page.click("#games a");
  await page.click("#final");
  assert.equal(await squaresWith(page, "last"), "c5");
  await page.reload();
  assert.equal(await page.textContent("#name-1"), "Bo");
  await page.goBack();
  await page.locator("#index").waitFor();
});

test("each reviewed game of a page has its own graph", async (t) => {
  const page = await openWritten(t, ["review", "-e", "game tictactoe; b2 b1\ngame connect4 4x4; 1 1 2"]);
  await page.click("text=Game 1");
  await page.click("#later");
  await page.locator('#stage[data-variant="connect4"]').waitFor();
  assert.equal(await page.locator("#graph [data-ply]").count(), 4);
});

test("a tree is walked by the table, the board and the Back button", async (t) => {
  const page = await openWritten(t, ["stats", "-e", EVENING, "--through", "f5", "--depth", "2"]);
  const replies = () => page.locator("#replies button").allTextContents();
  assert.deepEqual(await replies(), ["d6", "f6"]);
  await page.click("#replies >> text=d6");
  await page.locator("#line >> text=d6").waitFor();
  assert.deepEqual(await replies(), ["c3", "c5"]);
  await page.click('.square[data-name="c3"]');
  await page.getByText("The tree ends here.").waitFor();
  assert.equal(await squaresWith(page, "last"), "c3");
  await page.goBack();
  await page.getByText("Games that reach this position: 2.").waitFor();
});
