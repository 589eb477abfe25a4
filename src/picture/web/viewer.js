// Shows a game, and steps through it and its branches.

import { Board } from "./board.js";
import { byId, showHeadings } from "./dom.js";
import { linesOf, moveNumber, ownerOf } from "./lines.js";
import { MoveList } from "./move-list.js";

export class Viewer {
  board = new Board();
  /** @type {import("./lines.js").ViewerData | null} */
  film = null;
  /** @type {import("./lines.js").Line | undefined} */
  line;
  ply = 0;
  /** Called whenever the board has been drawn. */
  onShow = () => {};

  /** @type {import("./lines.js").Line | undefined} */
  #main;
  #list = new MoveList((line, ply) => this.show(ply, line));
  #graph = byId("graph", HTMLElement);
  #steps = [
    { button: byId("first", HTMLButtonElement), key: "Home", by: -Infinity },
    { button: byId("back", HTMLButtonElement), key: "ArrowLeft", by: -1 },
    { button: byId("forward", HTMLButtonElement), key: "ArrowRight", by: 1 },
    { button: byId("final", HTMLButtonElement), key: "End", by: Infinity },
  ];

  constructor() {
    for (const { button, by } of this.#steps) button.addEventListener("click", () => this.step(by));
    this.#graph.addEventListener("click", ({ target }) => {
      const ply = target instanceof Element && target.closest("[data-ply]")?.getAttribute("data-ply");
      if (ply) this.show(Number(ply), this.#main);
    });
    document.addEventListener("keydown", (event) => {
      const step = this.#steps.find(({ key }) => key === event.key);
      const isTyping = event.target instanceof Element && event.target.matches("input, select, textarea");
      if (!step || isTyping || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey)
        return;
      event.preventDefault();
      this.step(step.by);
    });
  }

  get frame() {
    return this.line?.path[this.ply];
  }

  get lastPly() {
    return (this.line?.path.length ?? 1) - 1;
  }

  /** Whether the last position of a line is in view. */
  get isAtEnd() {
    return this.ply === this.lastPly;
  }

  /**
   * @param {import("./lines.js").ViewerData} film
   * @param {number} [ply]
   * @param {number | null} [branch]
   */
  load(film, ply = 0, branch = null) {
    const lines = linesOf(film);
    [this.film, this.#main] = [film, lines[0]];
    this.board.load(film.board, film);
    this.#graph.innerHTML = film.graph ?? "";
    showHeadings(film.headings);
    // The board leaves room for the notes throughout, so that it does not change size from move to move.
    const hasNotes = [film, ...film.branches].some(({ frames }) => frames.some(({ note }) => note !== null));
    byId("stage", HTMLElement).classList.toggle("has-notes", hasNotes);
    byId("result", HTMLElement).textContent = film.result;
    if (this.#main) this.#list.load(this.#main, film.lacksBranches);
    this.show(ply, lines.find((line) => line.branch === branch) ?? this.#main);
  }

  /** @param {number} by A step back past a fork leaves the branch. */
  step(by) {
    if (this.line) this.show(this.ply + by, by < 0 ? ownerOf(this.line, this.ply + by) : this.line);
  }

  /**
   * @param {number} ply
   * @param {import("./lines.js").Line | undefined} line
   */
  show(ply, line) {
    this.line = line;
    this.ply = Math.max(0, Math.min(ply, this.lastPly));
    const { film, frame } = this;
    if (!film || !frame || !line) return;
    this.board.draw(frame, line.path[this.ply - 1]?.cells);
    for (const [side, name] of film.sides.entries()) {
      byId(`name-${side}`, HTMLElement).textContent = film.players[side] ?? name;
      byId(`name-${side}`, HTMLElement).classList.toggle("player", film.players[side] !== null);
      byId(`score-${side}`, HTMLElement).textContent = film.hasScore ? String(frame.counts[side]) : "";
      byId(`side-${side}`, HTMLElement).classList.toggle("to-move", frame.turn === side);
    }
    byId("message", HTMLElement).textContent = frame.message;
    byId("message", HTMLElement).className = frame.turn === null ? "over" : "";
    byId("note", HTMLElement).textContent = frame.note;
    byId("ply", HTMLElement).textContent =
      `${line.parent ? "Branch, " : ""}${moveNumber(line, this.ply)} / ${moveNumber(line, this.lastPly)}`;
    for (const { button, by } of this.#steps) button.disabled = this.ply === (by < 0 ? 0 : this.lastPly);
    this.#list.mark(line, this.ply);
    for (const [ply, column] of this.#graph.querySelectorAll("[data-ply]").entries()) {
      column.classList.toggle("current", ply === this.ply && !line.parent);
    }
    this.onShow();
  }
}
