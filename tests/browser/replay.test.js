import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { newPage, PLYSCRIPT, squaresWith } from "./support.js";

test("a replay steps through its game offline, and its title stays text", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "plyscript-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [file, title] = [join(folder, "replay.html"), "</title></script><i>a & b</i><!--"];
  execFileSync(PLYSCRIPT, ["render", "-e", `game reversi "${title}"; e6f4e3f6g5d6e7f5c5`, "-o", file]);
  const page = await newPage(t, { offline: true });
  await page.goto(pathToFileURL(file).href);
  const score = async () => (await page.locator("#scores b").allTextContents()).join("-");

  assert.deepEqual([await page.title(), await page.textContent("#headings")], [title, title]);
  assert.equal(await score(), "2-2");
  await page.click("#forward");
  assert.deepEqual([await squaresWith(page, "piece-X"), await score()], ["e4 d5 e5 e6", "4-1"]);
  await page.keyboard.press("ArrowRight");
  assert.equal(await squaresWith(page, "last"), "f4");
  await page.keyboard.press("End");
  assert.equal(await page.textContent("#message"), "Black wins 64–0.");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.textContent("#moves [aria-current]"), "8f5");
  await page.click("#moves >> text=e3");
  assert.equal(await squaresWith(page, "last"), "e3");
  await page.click("#first");
  assert.equal(await squaresWith(page, "legal"), "d3 c4 f5 e6");
});

test("a note is shown at its position, as text", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "plyscript-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [file, note] = [join(folder, "replay.html"), "</script><i>sharp</i>"];
  execFileSync(PLYSCRIPT, ["render", "-e", `game reversi; f5!; note "${note}"; d6`, "-o", file]);
  const page = await newPage(t, { offline: true });
  await page.goto(pathToFileURL(file).href);

  await page.click("#forward");
  assert.equal(await page.textContent("#note"), note);
  assert.equal(await page.textContent("#moves [aria-current]"), "1f5!");
  await page.click("#forward");
  assert.equal(await page.textContent("#note"), "");
});

test("a review's graph tells estimates from proofs, and leads to each ply", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "plyscript-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [file, game] = [join(folder, "review.html"), "game reversi; auto random random seed 2"];
  execFileSync(PLYSCRIPT, ["review", "-e", game, "--exact-from", "10", "-o", file]);
  const page = await newPage(t, { offline: true });
  await page.goto(pathToFileURL(file).href);

  assert.equal(await page.locator('#graph [data-ply="5"] .estimated').count(), 1);
  assert.match(await page.textContent('#graph [data-ply="58"] title'), /proved/);
  await page.click('#graph [data-ply="20"]');
  assert.match(await page.textContent("#ply"), /^20 /);
  assert.equal(await page.getAttribute("#graph .current", "data-ply"), "20");
});
