import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { squaresWith } from "./support.js";
import { open } from "./user.js";

const FOURS = "game gomoku; h8 g8 i8 a1 j8 a3 k9 a5 k10 k12 k11 a7";

test("a review survives trying a move, a reload and Download, and its better line can be walked", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.paste("game tictactoe; b2 b1 a1 c3");
  await user.press("#review");
  await user.press("#moves >> text=b2");
  assert.equal(await user.label("a3"), "★");
  const reviewed = await user.text();
  await user.play("a3");
  await user.key("End");
  assert.deepEqual([await user.text(), await user.message()], [reviewed, "A draw."]);
  await user.key("Home");
  await user.play("a1");
  await user.reload();
  assert.equal(await user.page.locator("#graph [data-ply]").count(), 5);
  const [download] = await Promise.all([user.page.waitForEvent("download"), user.press("#download")]);
  assert.match(
    readFileSync(await download.path(), "utf8"),
    /branch \{ a1 \}.*b1\?\?\nnote "This turns a draw/s,
  );
});

test("Hint and Values show a win by fours with its line", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.paste(FOURS);
  await user.press("#hint");
  await user.page.getByText(/wins by fours for Black\. The line is k8 \w+ \w+\./).waitFor();
  assert.deepEqual((await user.page.locator(".label").allTextContents()).sort(), ["2", "3", "★"]);
  await user.press("#values");
  await user.wait();
  await user.page.getByText(/The line is k8 .* For Black/).waitFor();
  assert.match((await user.label("k8")) ?? "", /^W/);
});

test("a true claim shows its solution at its own position", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.paste(`${FOURS}\nexpect vcf\no1 o3`);
  await user.page.click("#solutions button");
  assert.deepEqual([await user.label("k8"), await user.place()], ["★", "12 / 14"]);
});

test("a position is set up by clicking, and one that cannot stand is refused", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.choose("connect4");
  await user.press("#arrange");
  await user.play("a1 b1 b1 c2");
  await user.press("#arranged-done");
  assert.match((await user.message()) ?? "", /c2/);
  await user.key("ArrowLeft");
  await user.key("Control+z");
  await user.play("c2 c2");
  await user.page.selectOption("#arranged-turn", "X");
  await user.press("#arranged-done");
  assert.match(await user.text(), /XO\.{5}\n\} turn X\n$/);
  await user.play("a6");
  assert.equal(await squaresWith(user.page, "piece-X"), "a2 a1");
});

test("a fault marks the slip as well as the illegal move, and scrolls into view", async (t) => {
  const user = await open(t, ["human", "human"]);
  await user.paste(
    `[Result "64-0"]\n${"\n".repeat(60)}1. e6 f4 2. c3 f6 3. g5 d6 4. e7 f5 5. c5${"\n".repeat(60)}`,
  );
  assert.deepEqual(await user.page.locator("#marks mark.slip").allTextContents(), ["c3"]);
  const [mark, frame] = [
    await user.page.locator("#marks mark").last().boundingBox(),
    await user.page.locator("#editor").boundingBox(),
  ];
  assert.ok(mark && frame && mark.y > frame.y && mark.y < frame.y + frame.height);
});

for (const viewport of [
  { width: 640, height: 360 },
  { width: 390, height: 844 },
]) {
  test(`at ${viewport.width}x${viewport.height} each button is in sight, large, and clear of the board`, async (t) => {
    const user = await open(t, ["human", "human"], { viewport, hasTouch: true });
    await user.paste('game reversi "A title"; tag black "Ada Roe"; tag white "Bo Lee"; f5');
    for (const isFullScreen of [false, true]) {
      await user.page.evaluate(() => scrollTo(0, 0));
      if (isFullScreen) await user.press("#full-screen");
      await user.page.locator(isFullScreen ? "#stage:fullscreen" : "#stage").waitFor();
      const board = await user.page.locator("#board > svg").boundingBox();
      assert.ok(board && Math.min(board.width, board.height) > 310);
      for (const button of await user.page.locator("#tools button, #steps button").all()) {
        const box = await button.boundingBox();
        const place = JSON.stringify([await button.getAttribute("id"), isFullScreen, box, board]);
        assert.ok(
          box &&
            box.height >= 44 &&
            box.y + box.height <= viewport.height &&
            box.x + box.width <= viewport.width,
          place,
        );
        assert.ok(box.x >= board.x + board.width || box.y >= board.y + board.height, place);
      }
    }
  });
}
