import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./user.js";

const SEEDS = Number(process.env.CASES ?? 1) * 3;
const STEPS = 70;

/** @param {number} seed */
function randomBelow(seed) {
  let state = seed * 7919 + 1;
  return (/** @type {number} */ limit) => {
    state = (state * 48271) % 2147483647;
    return Math.floor(state / 97) % limit;
  };
}

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`no game is lost, and Redo is the inverse of Undo, in random sequence ${seed}`, async (t) => {
    const below = randomBelow(seed);
    const user = await open(t, ["human", seed % 2 ? "random" : "human"]);
    const { page } = user;
    await user.choose(["reversi", "tictactoe", "connect4"][seed % 3] ?? "");
    const view = () =>
      page.evaluate(() => [
        ...["text", "seat-0", "seat-1"].map(
          (id) => /** @type {HTMLInputElement} */ (document.getElementById(id)).value,
        ),
        ...["ply", "message", "pause", "moves"].map((id) => document.getElementById(id)?.textContent),
        [...document.querySelectorAll(".square")].map((square) => square.getAttribute("data-cell")).join(""),
      ]);
    /** Each line in the list of moves, with its numbers, which tell where it forks. */
    const lines = () =>
      page.evaluate(() =>
        [...document.querySelectorAll("#moves, #moves ol")].map((list) =>
          [...list.querySelectorAll(":scope > li > button")].map((move) => `${move.textContent} `).join(""),
        ),
      );
    const click = async (/** @type {string} */ selector) => {
      const choices = await page.locator(selector).all();
      await choices[below(choices.length || 1)]?.dispatchEvent("click");
      await user.settle();
    };
    /** @type {Set<string>} The games that New game has replaced. */
    const left = new Set();
    const counts = { moves: 0, compared: 0 };

    const move = () => click('.square[data-cell="+"]');
    const keepsLines = [
      move,
      move,
      move,
      move,
      user.wait,
      user.wait,
      () => click("#pause:enabled"),
      () => click("#resign:enabled"),
    ];
    const keepsText = [() => click("#steps button:enabled"), () => click("#moves button"), user.reload];
    const others = [
      async () => {
        const [before, text] = [await lines(), await user.text()];
        await click("#new");
        // A game in which only the computer has moved is not the person's yet.
        if (before.join("").split(" ").length > 3) left.add(text);
      },
      () => page.selectOption(`#seat-${below(2)}`, ["human", "human", "random"][below(3)] ?? ""),
      () => click("#undo:enabled"),
      () => click("#redo:enabled"),
      async () => {
        if (await page.isDisabled("#undo")) return;
        const before = await view();
        await click("#undo");
        await click("#redo");
        assert.deepEqual(await view(), before);
        counts.compared++;
      },
    ];

    for (let step = 0; step < STEPS; step++) {
      const [text, before] = [await user.text(), await lines()];
      const choice = below(keepsLines.length + keepsText.length + others.length);
      await [...keepsLines, ...keepsText, ...others][choice]?.();
      if (choice < keepsLines.length) {
        const after = await lines();
        for (const line of before)
          assert.ok(
            after.some((kept) => kept.startsWith(line)),
            `${line} of ${text}`,
          );
        counts.moves += Number(text !== (await user.text()));
      } else if (choice < keepsLines.length + keepsText.length) {
        assert.equal(await user.text(), text);
      }
    }

    // What the page offers is each state that Undo and Redo reach, and the earlier games.
    const offered = await page.evaluate(() =>
      [
        ...JSON.parse(sessionStorage.getItem("plyscript") ?? "").states,
        ...JSON.parse(localStorage.getItem("plyscript-earlier") ?? "[]"),
      ].map(({ text }) => String(text)),
    );
    const words = (/** @type {string} */ text) => text.split(/\s+/).filter(Boolean);
    const holds = (/** @type {string} */ kept, /** @type {string} */ game) => {
      const wanted = words(game);
      for (const word of words(kept)) if (word === wanted[0]) wanted.shift();
      return wanted.length === 0;
    };
    for (const game of left)
      assert.ok(
        offered.some((kept) => holds(kept, game)),
        game,
      );
    assert.ok(counts.moves > 5 && counts.compared > 0, JSON.stringify(counts));
  });
}
