// Choosing a square, by pointer or by keyboard.

import { byId } from "../../picture/web/viewer.js";

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * Calls `onPick` with a move as a script writes it. The result must be called after each new film.
 *
 * @param {import("../../picture/web/viewer.js").Viewer} viewer
 * @param {(written: string) => void} onPick
 */
export function watchBoard(viewer, onPick) {
  const board = byId("board", HTMLElement);
  /** @param {Event} event */
  const squareOf = ({ target }) =>
    viewer.squares.findIndex((square) => target instanceof Node && square.contains(target));
  /** @param {number} index */
  const pick = (index) => {
    const { film } = viewer;
    const name = viewer.squares[index]?.dataset.name;
    if (film && name) onPick(film.discsFall ? String((index % film.columns) + 1) : name);
  };
  /** @param {number} cursor The one square that Tab reaches. */
  const setCursor = (cursor) => {
    for (const [index, square] of viewer.squares.entries()) {
      square.setAttribute("role", "button");
      square.setAttribute("tabindex", index === cursor ? "0" : "-1");
    }
  };

  board.addEventListener("click", (event) => pick(squareOf(event)));
  // With nothing in focus after a click, the arrow keys still step through the game.
  board.addEventListener("mousedown", (event) => {
    event.preventDefault();
    const focused = document.activeElement;
    if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.blur();
  });
  board.addEventListener("keydown", (event) => {
    const [index, direction, film] = [squareOf(event), DIRECTIONS[event.key], viewer.film];
    if (index < 0 || !film || event.altKey || event.ctrlKey || event.metaKey) return;
    if (direction) {
      const row = within(Math.floor(index / film.columns) + direction[0], film.rows);
      const next = row * film.columns + within((index % film.columns) + direction[1], film.columns);
      setCursor(next);
      viewer.squares[next]?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      pick(index);
    } else {
      return;
    }
    event.preventDefault();
  });

  return () => {
    if (!board.querySelector("[tabindex]")) setCursor(0);
  };
}

/**
 * @param {number} index
 * @param {number} count
 */
function within(index, count) {
  return Math.max(0, Math.min(index, count - 1));
}
