// Draws positions on a blank board from board.rs, and moves the pieces from one to the next.

import { byId } from "./dom.js";

/**
 * @typedef {object} Surface
 * @property {string} variant
 * @property {number} columns
 * @property {number} rows
 * @property {boolean} discsFall
 * @property {string[]} sides
 *
 * @typedef {object} Picture
 * @property {string} cells
 * @property {number | null} last
 * @property {number[]} winningLine
 * @property {number[]} [fouls]
 * @property {[number, string][]} [labels] The texts that the game itself puts on squares.
 */

const HALF_FLIP_MS = 130;
const RIPPLE_MS = 45;
const DROP_MS = 130;

export class Board {
  frame = byId("board", HTMLElement);
  /** @type {SVGGElement[]} */
  squares = [];
  /** @type {Surface | null} */
  surface = null;
  cells = "";
  #blank = "";

  /**
   * @param {string} blank
   * @param {Surface} surface
   */
  load(blank, surface) {
    this.surface = surface;
    byId("stage", HTMLElement).dataset.variant = surface.variant;
    if (blank === this.#blank) return;
    this.#blank = blank;
    this.frame.innerHTML = blank;
    this.squares = [...this.frame.querySelectorAll("g")].filter((group) => group.matches(".square"));
    this.cells = "";
    this.frame.dispatchEvent(new Event("renewed"));
  }

  /**
   * @param {Picture} picture
   * @param {string} [before] The cells before the last move, to show what it flipped.
   */
  draw({ cells, last, winningLine, fouls, labels = [] }, before) {
    const { surface } = this;
    if (!surface) return;
    const pieces = (/** @type {string} */ all) => all.replaceAll("+", ".");
    const isNew = pieces(cells) !== pieces(this.cells);
    const isNextMove = isNew && before !== undefined && pieces(before) === pieces(this.cells);
    if (isNew) this.#stopMoving();
    this.cells = cells;
    this.label(new Map());
    this.#letter(labels);
    // Dots on every empty square would say nothing.
    const showsLegal = surface.variant === "reversi" || surface.discsFall;
    for (const [index, square] of this.squares.entries()) {
      const [cell, old] = [cells.charAt(index), before?.charAt(index) ?? "."];
      const owner = surface.sides["XO".indexOf(cell)];
      const isFoul = fouls?.includes(index);
      const hint = isFoul ? "#foul" : cell === "+" && showsLegal ? "#legal" : "";
      const state = isFoul ? "a foul for Black" : cell === "+" ? "legal" : "empty";
      const mark = winningLine.includes(index) ? "#won" : last === index ? "#last" : "";
      square.dataset.cell = cell;
      square.setAttribute("aria-label", `${square.dataset.name}, ${owner ?? state}`);
      square.setAttribute("class", "XO".includes(old) && old !== cell ? "square flipped" : "square");
      square.children[1]?.setAttribute("href", owner ? `#piece-${cell}` : hint);
      square.children[2]?.setAttribute("href", mark);
    }
    const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (isNextMove && last !== null && !wantsStillness) this.#move(last, before, surface);
  }

  /** @param {Map<string, {text: string, kind: string}>} labels By the names of their squares. */
  label(labels) {
    for (const old of this.frame.querySelectorAll(".label")) old.remove();
    for (const square of this.squares) {
      const label = labels.get(square.dataset.name ?? "");
      if (!label) continue;
      const text = document.createElementNS("http://www.w3.org/2000/svg", "text");
      text.setAttribute("class", `label ${label.kind}`);
      text.setAttribute("y", "12");
      text.textContent = label.text;
      square.append(text);
    }
  }

  /**
   * The square that a piece ends on, if it is played at this one.
   *
   * @param {number} index
   */
  landing(index) {
    if (!this.surface?.discsFall) return index;
    const { columns } = this.surface;
    const open = [...this.cells].findIndex((cell, at) => cell === "+" && at % columns === index % columns);
    return open < 0 ? index : open;
  }

  /** @param {[number, string][]} labels */
  #letter(labels) {
    for (const old of this.frame.querySelectorAll(".letter")) old.remove();
    for (const [index, content] of labels) {
      const text = document.createElementNS("http://www.w3.org/2000/svg", "text");
      const size = [...content].length > 2 ? 38 : 62;
      text.setAttribute("class", "letter");
      text.setAttribute("font-size", String(size));
      text.setAttribute("y", String(size * 0.35));
      text.textContent = content;
      this.squares[index]?.append(text);
    }
  }

  #stopMoving() {
    for (const ghost of this.frame.querySelectorAll(".ghost")) ghost.remove();
    for (const animation of this.frame.getAnimations({ subtree: true })) animation.cancel();
  }

  /**
   * @param {number} last
   * @param {string} before
   * @param {Surface} surface
   */
  #move(last, before, { columns, discsFall }) {
    const row = (/** @type {number} */ index) => Math.floor(index / columns);
    const from = discsFall ? `translateY(${-100 * (row(last) + 0.5)}px)` : "scale(0.6)";
    const duration = DROP_MS * (discsFall ? Math.sqrt(row(last) + 1) : 1);
    for (const shape of this.squares[last]?.querySelectorAll("use") ?? []) {
      shape.animate({ transform: [from, "none"] }, { duration, easing: "ease-in" });
    }
    for (const [index, square] of this.squares.entries()) {
      if (!square.matches(".flipped")) continue;
      const steps = Math.max(
        Math.abs(row(index) - row(last)),
        Math.abs((index % columns) - (last % columns)),
      );
      const turning = { duration: HALF_FLIP_MS, delay: DROP_MS + steps * RIPPLE_MS };
      this.#ghost(square, before.charAt(index))?.animate(
        { transform: ["none", "scaleX(0)"] },
        { ...turning, fill: "both" },
      );
      const appearing = { ...turning, delay: turning.delay + HALF_FLIP_MS };
      square.children[1]?.animate({ transform: ["scaleX(0)", "none"] }, { ...appearing, fill: "backwards" });
    }
  }

  /**
   * A disc's old side, which turns away.
   *
   * @param {SVGGElement} square
   * @param {string} cell
   */
  #ghost(square, cell) {
    const ghost = document.createElementNS("http://www.w3.org/2000/svg", "g");
    ghost.setAttribute("class", "ghost");
    ghost.setAttribute("transform", square.getAttribute("transform") ?? "");
    ghost.innerHTML = `<use href="#piece-${cell}"/>`;
    square.parentNode?.append(ghost);
    return ghost.firstElementChild;
  }
}
