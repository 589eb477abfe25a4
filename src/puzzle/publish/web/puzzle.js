// A reader tries moves on puzzles. The address says which puzzle is open, and the stored progress how far it
// has come, so a reload and the Back button show the same as a click.

import { Board } from "../../../picture/web/board.js";
import { byId, element, showHeadings } from "../../../picture/web/dom.js";
import { watchBoard } from "../../../picture/web/picking.js";
import { answerOf, cellsAfter, isFollowed, placeAfter } from "./answers.js";
import { Progress } from "./progress.js";

/**
 * @typedef {import("./answers.js").Puzzle} Puzzle
 * @typedef {import("./answers.js").Step} Step
 */

const REPLY_MS = 700;

export class PuzzlePage {
  #board = new Board();
  #progress = new Progress();
  #choice = byId("choice", HTMLSelectElement);
  #data;
  #index = 0;
  /** @type {Step[]} The plies that the arrows step through, from the start of the puzzle. */
  #line = [];
  #ply = 0;
  /** The line is a refutation or the answer, and not the reader's own. */
  #isAside = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {{boards: Record<string, string>, puzzles: Puzzle[]}} data */
  constructor(data) {
    this.#data = data;
    this.#choice.append(...data.puzzles.map(() => element("option")));
    byId("steps", HTMLElement).style.display = data.puzzles.length > 1 ? "" : "none";
    watchBoard(this.#board, {
      side: () => (this.#openStage ? this.#puzzle.solver : null),
      onPick: (index) => this.#attempt(index),
      onPreview: (square) => this.#say(`Tap ${square} again to play it.`),
    });
    this.#choice.addEventListener("change", () => this.#goTo(this.#choice.selectedIndex));
    const actions = {
      previous: () => this.#goTo(this.#index - 1),
      next: () => this.#goTo(this.#index + 1),
      back: () => this.#show(this.#ply - 1),
      forward: () => this.#stepForward(),
      retry: () => this.#resume(),
      restart: () => this.#restart(),
      answer: () => this.#reveal(),
    };
    for (const [id, action] of Object.entries(actions))
      byId(id, HTMLElement).addEventListener("click", action);
    for (const event of ["popstate", "pageshow"]) addEventListener(event, () => this.#open());
    this.#open();
  }

  get #puzzle() {
    return /** @type {Puzzle} */ (this.#data.puzzles[this.#index]);
  }

  get #attemptSoFar() {
    return this.#progress.of(keyOf(this.#puzzle));
  }

  /** The stage at which the reader may move now, if there is one. */
  get #openStage() {
    const isAtTheEnd = !this.#isAside && this.#ply === this.#line.length;
    return isAtTheEnd ? placeAfter(this.#puzzle, this.#attemptSoFar.moves).stage : undefined;
  }

  /** @param {number} index */
  #goTo(index) {
    history.pushState(null, "", `#${index + 1}`);
    this.#open();
  }

  #open() {
    const wanted = Number(location.hash.slice(1)) - 1;
    this.#index = this.#data.puzzles[wanted] ? wanted : 0;
    const puzzle = this.#puzzle;
    byId("previous", HTMLButtonElement).disabled = this.#index === 0;
    byId("next", HTMLButtonElement).disabled = this.#index === this.#data.puzzles.length - 1;
    byId("task", HTMLElement).textContent = puzzle.task;
    byId("note", HTMLElement).textContent = [puzzle.rulesNote, puzzle.note].filter(Boolean).join("\n");
    showHeadings(puzzle.headings);
    this.#board.load(this.#data.boards[puzzle.rules] ?? "", puzzle);
    this.#showTally();
    this.#resume();
  }

  #showTally() {
    const { puzzles } = this.#data;
    const attempts = puzzles.map((puzzle) => this.#progress.of(keyOf(puzzle)));
    for (const [index, option] of [...this.#choice.options].entries()) {
      const tick = attempts[index]?.isSolved ? "✓" : attempts[index]?.hasSeenAnswer ? "(answer seen)" : "";
      option.text = `${index + 1} of ${puzzles.length} ${"★".repeat(puzzles[index]?.grade ?? 0)} ${tick}`;
    }
    this.#choice.selectedIndex = this.#index;
    const solved = attempts.filter(({ isSolved }) => isSolved).length;
    byId("tally", HTMLElement).textContent = `${solved} of ${puzzles.length} solved`;
  }

  /**
   * Shows the position that the reader's right moves have led to.
   *
   * @param {string} [news] What the last of them has brought about.
   */
  #resume(news = "") {
    const attempt = this.#attemptSoFar;
    const { steps, last, stage } = placeAfter(this.#puzzle, attempt.moves);
    if (!last && attempt.moves.length > 0) this.#record({ moves: [] });
    this.#load(steps, false, steps.length);
    if (stage) return this.#say(`${news}Your move.`);
    const verdict = attempt.isSolved ? "Solved." : "That is the answer that you were shown.";
    this.#say(`${verdict} ${last?.ending ?? ""}`.trim(), attempt.isSolved ? "over" : "");
  }

  #stepForward() {
    if (this.#isAside || this.#ply + 1 < this.#line.length) this.#show(this.#ply + 1);
    else this.#resume();
  }

  #restart() {
    this.#record({ moves: [] });
    this.#resume();
  }

  /** @param {number} index */
  #attempt(index) {
    const stage = this.#openStage;
    if (!stage) return;
    const name = this.#name(index);
    const right = stage.right.find(({ line }) => line[0]?.at === index);
    const wrong = stage.wrong.find(([, line]) => line[0]?.at === index);
    const { otherwise, reasons } = this.#puzzle;
    if (right && isFollowed(right)) {
      this.#accept(index, right);
    } else if (right) {
      this.#say(`${name} works too, but this page does not follow it. Find another way.`);
    } else if (wrong) {
      this.#refute(`${name} fails. ${reasons[wrong[0]]}`, wrong[1]);
    } else if (stage.open?.includes(index)) {
      this.#say(`Whether ${name} also works is not known. Try another.`);
    } else if (this.#board.cells[index] === "+") {
      this.#refute(`${name} fails. ${otherwise}`, [{ at: index }]);
    } else {
      this.#say(`${name} cannot be played.`);
    }
  }

  /**
   * @param {number} index
   * @param {import("./answers.js").Right} right
   */
  #accept(index, right) {
    const { moves, isSolved, hasSeenAnswer } = this.#attemptSoFar;
    const isOver = right.ending !== undefined;
    this.#record({ moves: [...moves, index], isSolved: isSolved || (isOver && !hasSeenAnswer) });
    const news = `${this.#name(index)} is right. `;
    this.#say(news.trim());
    this.#load([...this.#line, ...right.line], false, this.#line.length + 1);
    const playOn = () => {
      if (this.#ply + 1 >= this.#line.length) return this.#resume(`${news}${this.#defence(right.line)} `);
      this.#show(this.#ply + 1);
      this.#timer = setTimeout(playOn, REPLY_MS);
    };
    if (right.line.length > 1) this.#timer = setTimeout(playOn, REPLY_MS);
    else playOn();
  }

  /**
   * Plays the wrong move and its reply. The reader steps through the rest.
   *
   * @param {string} message
   * @param {Step[]} line
   */
  #refute(message, line) {
    this.#say(message, "refusal");
    this.#load([...this.#line, ...line], true, this.#line.length + 1);
    if (line.length > 1) this.#timer = setTimeout(() => this.#show(this.#ply + 1), REPLY_MS);
  }

  #reveal() {
    this.#record({ hasSeenAnswer: true });
    const { steps, last } = placeAfter(this.#puzzle, answerOf(this.#puzzle));
    this.#load(steps, true, 1);
    this.#say(
      `The answer is ${this.#name(steps[0]?.at ?? null)}. ${this.#puzzle.outcome} ${last?.ending ?? ""}`.trim(),
    );
  }

  /** @param {Partial<import("./progress.js").Attempt>} change */
  #record(change) {
    this.#progress.update(keyOf(this.#puzzle), change);
    this.#showTally();
  }

  /**
   * @param {Step[]} line
   * @param {boolean} isAside
   * @param {number} ply
   */
  #load(line, isAside, ply) {
    this.#line = line;
    this.#isAside = isAside;
    this.#show(ply);
  }

  /** @param {number} ply */
  #show(ply) {
    clearTimeout(this.#timer);
    this.#ply = ply;
    const puzzle = this.#puzzle;
    const steps = this.#line.slice(0, ply);
    const stage = this.#openStage;
    const picture = {
      cells: cellsAfter(puzzle, steps, stage),
      last: steps.findLast(({ at }) => at !== null)?.at ?? puzzle.last,
      winningLine: steps.at(-1)?.won ?? [],
      fouls: stage?.fouls,
      labels: ply === 0 ? puzzle.labels : [],
    };
    this.#board.draw(picture, cellsAfter(puzzle, steps.slice(0, -1)));
    byId("played", HTMLElement).textContent = steps.map(({ at }) => this.#name(at)).join(" ");
    byId("stage", HTMLElement).classList.toggle("open", stage !== undefined);
    byId("back", HTMLButtonElement).disabled = ply === 0;
    byId("forward", HTMLButtonElement).disabled = ply === this.#line.length;
    byId("retry", HTMLButtonElement).disabled = !this.#isAside && ply === this.#line.length;
  }

  /** @param {Step[]} line */
  #defence(line) {
    const replies = line.filter((_, ply) => ply % 2 === 1).map(({ at }) => this.#name(at));
    const defender = this.#puzzle.sides[1 - this.#puzzle.solver];
    return replies.join() === "pass"
      ? `${defender} passes.`
      : `${defender} answers ${replies.join(", then ")}.`;
  }

  /** @param {number | null} index */
  #name(index) {
    return this.#board.squares[index ?? -1]?.dataset.name ?? "pass";
  }

  /** @param {string} text */
  #say(text, kind = "") {
    Object.assign(byId("message", HTMLElement), { textContent: text, className: kind });
  }
}

/** @param {Puzzle} puzzle */
function keyOf({ rules, cells, solver, task }) {
  return [rules, cells, solver, task].join(" ");
}
