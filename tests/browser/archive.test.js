import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { PLYSCRIPT, squaresWith } from "./support.js";
import { open } from "./user.js";

const folder = mkdtempSync(join(tmpdir(), "plyscript-"));
after(() => rmSync(folder, { recursive: true }));
const EVENING = "../../games/examples/evening.txt";

/** @param {string} name */
function converted(name) {
  execFileSync(PLYSCRIPT, ["convert", EVENING, "--tag", "date=2024", "-o", join(folder, name)], {
    stdio: "ignore",
  });
  return join(folder, name);
}

/**
 * @param {string} name
 * @param {string | Buffer} content
 */
function written(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/**
 * The page with a running clock, since an archive is polled.
 *
 * @param {import("node:test").TestContext} t
 * @param {string[]} files
 */
async function opened(t, files) {
  const user = await open(t, ["human", "greedy"]);
  await user.page.clock.resume();
  await user.page.setInputFiles("#file", files);
  return user;
}

test("a WTHOR file opens with its name files, and can be searched by name", async (t) => {
  const { page, text, reload } = await opened(t, [
    converted("club.wtb"),
    join(folder, "club.jou"),
    join(folder, "club.trn"),
  ]);
  await page.getByText("6 games", { exact: true }).waitFor();
  await page.fill("#search", "moss ADA");
  await page.getByText("1 of 6 games").waitFor();
  await page.click("#archive-games button");
  await page.locator("#headings", { hasText: "Ada Roe v Di Moss" }).waitFor();
  assert.match(await text(), /^game reversi 8\n/);
  await reload();
  await page.getByText("6 games", { exact: true }).waitFor();
});

test("a WTHOR file by itself says why its games have no players", async (t) => {
  const { page } = await opened(t, [converted("lone.wtb")]);
  await page.getByText("its games name no players").waitFor();
});

test("the replies from the position on the board are those of stats, and can be played", async (t) => {
  const user = await opened(t, [written("club.pgn.gz", gzipSync(readFileSync(converted("club.pgn"))))]);
  await user.page.selectOption("#seat-1", "human");
  await user.play("f5");
  const rows = execFileSync(PLYSCRIPT, ["stats", EVENING, "--through", "f5", "--json"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const expected = String(rows)
    .trim()
    .split("\n")
    .map((row) => JSON.parse(row));
  await user.page.locator("#replies:not([inert]) >> text=d6").waitFor();
  const shown = await user.page.locator("#replies td:is(:nth-child(1), :nth-child(2))").allTextContents();
  assert.deepEqual(
    shown,
    expected.flatMap(({ key, games }) => [key, String(games)]),
  );
  await user.press("#replies >> text=f6");
  assert.equal(await squaresWith(user.page, "last"), "f6");
});

test("faulty games are listed among the others, and an encoding can be named", async (t) => {
  const games = ['[Black "Zoë"]\n1. f5 d6 *', '[Black "<i>Bo"]\n1. f5 a1 2. c3 *', '[Black "Cy"]\n1. f5 *'];
  const { page, text } = await opened(t, [written("faulty.pgn", Buffer.from(games.join("\n\n"), "latin1"))]);
  await page.getByText("3 games; 2 with a fault").waitFor();
  await page.locator("#archive-games", { hasText: "encoding under Encoding" }).waitFor();
  await page.fill("#encoding", "windows-1252");
  await page.keyboard.press("Tab");
  await page.getByText("3 games; 1 with a fault").waitFor();
  await page.getByText("Zoë v ?").waitFor();
  await page.click("#archive-games >> text=<i>Bo");
  await page.locator("#marks mark", { hasText: "a1" }).waitFor();
  assert.match(await text(), /f5 a1 c3/);
});

test("a file of many megabytes opens with progress shown, and one above 64 MiB is refused at once", async (t) => {
  const { page } = await opened(t, []);
  // The list waits until the progress has been seen, however fast the machine is.
  const seen = page.locator("#progress").waitFor();
  await page.route("**/browse", (route) => seen.then(() => route.continue()));
  await page.setInputFiles("#file", written("large.txt", "e6f4e3f6g5d6e7f5c5\n".repeat(400_000)));
  await seen;
  await page.getByText("400,000 games", { exact: true }).waitFor({ timeout: 120_000 });
  await page.click("#more-games");
  await page.locator("#archive-games li").nth(99).waitFor();
  truncateSync(written("huge.pgn", ""), 64 * 2 ** 20 + 1);
  await page.setInputFiles("#file", join(folder, "huge.pgn"));
  await page.locator("#opened", { hasText: "command line" }).waitFor();
});

test("in a text of several games the board follows the caret", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.paste("game reversi; f5\ngame tictactoe; b2");
  await user.page.locator('#stage[data-variant="tictactoe"]').waitFor();
  await user.key("ArrowUp");
  assert.equal(await squaresWith(user.page, "last"), "f5");
});

test("a record never takes the last game's rules, and the person can change them without losing it", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.choose("gomoku");
  await user.paste('[Black "Ada"]\n1. f5 d6 2. c1 d3');
  assert.match((await user.message()) ?? "", /^Black cannot play c1/);
  await user.paste("h8 i9");
  await user.page.fill("#read-as", "renju");
  await user.key("Tab");
  assert.deepEqual([await user.text(), await squaresWith(user.page, "last")], ["h8 i9", "i9"]);
  await user.paste("f5d6");
  assert.equal(await user.page.getAttribute("#stage", "data-variant"), "reversi");
});

test("a long paste opens as an archive, and a script that is opened leaves that alone", async (t) => {
  const user = await opened(t, []);
  await user.page.focus("#text");
  await user.page.keyboard.insertText("e6f4e3f6g5d6e7f5c5\n".repeat(60_000));
  await user.page.getByText("60,000 games", { exact: true }).waitFor();
  assert.equal(await user.text(), "game reversi 8\n");
  await user.page.setInputFiles("#file", written("one.game", "game tictactoe; b2"));
  await user.page.locator('#stage[data-variant="tictactoe"]').waitFor();
  await user.page.fill("#archive-rules", "gomoku");
  await user.key("Tab");
  await user.page.waitForResponse("**/browse");
  assert.deepEqual(
    [await user.page.textContent("#archive-name"), await user.text()],
    ["pasted text", "game tictactoe; b2"],
  );
});

test("the replies are walked without the computer, and along the game that is on the board", async (t) => {
  const user = await opened(t, [EVENING]);
  await user.page.click("#archive-games button");
  await user.page.locator("#headings", { hasText: "Ada Roe" }).waitFor();
  await user.press("#first");
  for (const name of ["f5", "f6", "e6"]) await user.press(`#replies:not([inert]) >> text=${name}`);
  assert.deepEqual(
    [await user.place(), await user.status()],
    ["Branch, 3 / 3", "Paused. Continue, or move for White."],
  );
});
