// A reader tries moves on puzzles. Every answer comes ready made from page.rs.

import { Board } from "../../../picture/web/board.js";
import { byId, element, showHeadings } from "../../../picture/web/dom.js";
import { watchBoard } from "../../../picture/web/picking.js";

/**
 * @typedef {{at: number | null, flips?: number[], won?: number[]}} Step
 * @typedef {{line: Step[], next: number | null}} Right
 * @typedef {{cells: string, fouls: number[], right: Right[], wrong: [number, Step[]][]}} Stage
 *
 * @typedef {object} Details
 * @property {string} rules
 * @property {number} solver
 * @property {string} task
 * @property {string} outcome
 * @property {number | null} grade
 * @property {string[]} headings
 * @property {string | null} note
 * @property {number | null} last
 * @property {Stage[]} stages
 * @property {string[]} reasons
 *
 * @typedef {Details & import("../../../picture/web/board.js").Surface} Puzzle
 */

const STEP_MS = 700;

export class PuzzlePage {
  #board = new Board();
  #choice = byId("choice", HTMLSelectElement);
  #retry = byId("retry", HTMLButtonElement);
  #data;
  /** Where the reader stands: the stage, its last move, and the moves that led to it. */
  #place = { stage: 0, last: /** @type {number | null} */ (null), moves: /** @type {string[]} */ ([]) };
  #isOpen = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {{boards: Record<string, string>, puzzles: Puzzle[]}} data */
  constructor(data) {
    this.#data = data;
    const count = data.puzzles.length;
    const name = (/** @type {Puzzle} */ { grade }, /** @type {number} */ index) =>
      element("option", `${index + 1} of ${count} ${"★".repeat(grade ?? 0)}`);
    this.#choice.append(...data.puzzles.map(name));
    byId("steps", HTMLElement).style.display = count > 1 ? "" : "none";
    watchBoard(this.#board, {
      side: () => (this.#isOpen ? this.#puzzle.solver : null),
      onPick: (index) => this.#attempt(index),
      onPreview: (square) => this.#say(`Tap ${square} again to play it.`),
    });
    this.#choice.addEventListener("change", () => this.#open(this.#choice.selectedIndex));
    for (const [id, by] of Object.entries({ previous: -1, next: 1, restart: 0 })) {
      byId(id, HTMLElement).addEventListener("click", () => this.#open(this.#choice.selectedIndex + by));
    }
    this.#retry.addEventListener("click", () => this.#await("Your move."));
    byId("answer", HTMLElement).addEventListener("click", () => this.#reveal());
    this.#open(0);
  }

  get #puzzle() {
    return /** @type {Puzzle} */ (this.#data.puzzles[this.#choice.selectedIndex]);
  }

  get #stage() {
    return /** @type {Stage} */ (this.#puzzle.stages[this.#place.stage]);
  }

  /** @param {number} index */
  #open(index) {
    this.#choice.selectedIndex = index;
    const puzzle = this.#puzzle;
    byId("previous", HTMLButtonElement).disabled = index === 0;
    byId("next", HTMLButtonElement).disabled = index === this.#choice.length - 1;
    byId("task", HTMLElement).textContent = puzzle.task;
    byId("note", HTMLElement).textContent = puzzle.note;
    showHeadings(puzzle.headings);
    this.#board.load(this.#data.boards[puzzle.rules] ?? "", puzzle);
    this.#place = { stage: 0, last: puzzle.last, moves: [] };
    this.#await("Your move.");
  }

  /** @param {string} message */
  #await(message) {
    clearTimeout(this.#timer);
    this.#board.draw({ ...this.#stage, last: this.#place.last, winningLine: [] });
    byId("played", HTMLElement).textContent = this.#place.moves.join(" ");
    this.#retry.hidden = true;
    this.#setOpen(true);
    this.#say(message);
  }

  /** @param {number} index */
  #attempt(index) {
    if (!this.#isOpen) return;
    const [stage, name] = [this.#stage, this.#name(index)];
    const right = stage.right.find(({ line }) => line[0]?.at === index);
    const wrong = stage.wrong.find(([, line]) => line[0]?.at === index);
    if (right) {
      this.#say(`${name} is right.`);
      this.#play(right.line, (moves, last) => {
        if (right.next === null) return this.#finish();
        this.#place = { stage: right.next, last, moves };
        this.#await(`${name} is right. ${this.#defence(right.line)} Your move.`);
      });
    } else if (wrong) {
      this.#say(`${name} fails. ${this.#puzzle.reasons[wrong[0]]}`, "refusal");
      this.#retry.hidden = false;
      this.#play(wrong[1], () => {});
    } else {
      const isLegal = stage.cells[index] === "+";
      this.#say(
        isLegal ? `Whether ${name} also works is not known. Try another.` : `${name} cannot be played.`,
      );
    }
  }

  /** @param {Step[]} line */
  #defence(line) {
    const replies = line.filter((_, ply) => ply % 2 === 1).map(({ at }) => this.#name(at));
    const defender = this.#puzzle.sides[1 - this.#puzzle.solver];
    return replies.join() === "pass"
      ? `${defender} passes.`
      : `${defender} answers ${replies.join(", then ")}.`;
  }

  #finish() {
    this.#say("Solved.", "over");
    const [option] = this.#choice.selectedOptions;
    if (option && !option.text.endsWith("✓")) option.text += " ✓";
  }

  #reveal() {
    this.#open(this.#choice.selectedIndex);
    const line = [];
    for (let right = this.#stage.right[0]; right; right = this.#puzzle.stages[right.next ?? -1]?.right[0]) {
      line.push(...right.line);
    }
    this.#say(`The answer is ${this.#name(line[0]?.at ?? null)}. ${this.#puzzle.outcome}`);
    this.#play(line, () => {});
  }

  /**
   * Shows a line from the stage in view, a move at a time.
   *
   * @param {Step[]} line
   * @param {(moves: string[], last: number | null) => void} onEnd
   */
  #play(line, onEnd) {
    this.#setOpen(false);
    const [cells, moves] = [[...this.#stage.cells.replaceAll("+", ".")], [...this.#place.moves]];
    let { last } = this.#place;
    const show = (/** @type {number} */ ply) => {
      const { at = null, flips = [], won = [] } = line[ply] ?? {};
      const before = cells.join("");
      for (const index of at === null ? [] : [at, ...flips])
        cells[index] = "XO".charAt((this.#puzzle.solver + ply) % 2);
      last = at ?? last;
      moves.push(this.#name(at));
      this.#board.draw({ cells: cells.join(""), last, winningLine: won }, before);
      byId("played", HTMLElement).textContent = moves.join(" ");
      if (ply + 1 < line.length) this.#timer = setTimeout(show, STEP_MS, ply + 1);
      else onEnd(moves, last);
    };
    show(0);
  }

  /** @param {number | null} index */
  #name(index) {
    return this.#board.squares[index ?? -1]?.dataset.name ?? "pass";
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.#isOpen = isOpen;
    byId("stage", HTMLElement).classList.toggle("open", isOpen);
  }

  /** @param {string} text */
  #say(text, kind = "") {
    Object.assign(byId("message", HTMLElement), { textContent: text, className: kind });
  }
}
