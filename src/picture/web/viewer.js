// Shows a game and steps through it. Every position comes ready made from viewer.rs.

/**
 * @typedef {object} Frame
 * @property {string} cells
 * @property {string | null} played
 * @property {number | null} by
 * @property {number | null} last
 * @property {number[]} winningLine
 * @property {number[]} [fouls]
 * @property {number | null} turn
 * @property {number[]} score
 * @property {string} message
 * @property {string | null} mark
 * @property {string | null} note
 *
 * @typedef {object} ViewerData
 * @property {string} rules
 * @property {string} variant
 * @property {number} columns
 * @property {number} rows
 * @property {boolean} discsFall
 * @property {string} board
 * @property {string[]} sides
 * @property {string[]} headings
 * @property {Frame[]} frames
 * @property {string | null} graph
 */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(string | Node)[]} content
 */
export function element(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

export class Viewer {
  /** @type {ViewerData | null} */
  film = null;
  ply = 0;
  /** @type {SVGGElement[]} */
  squares = [];
  /** Called whenever the board has been drawn. */
  onShow = () => {};

  #board = byId("board", HTMLElement);
  #moves = byId("moves", HTMLElement);
  #graph = byId("graph", HTMLElement);
  #steps = [
    { button: byId("first", HTMLButtonElement), key: "Home", by: -Infinity },
    { button: byId("back", HTMLButtonElement), key: "ArrowLeft", by: -1 },
    { button: byId("forward", HTMLButtonElement), key: "ArrowRight", by: 1 },
    { button: byId("final", HTMLButtonElement), key: "End", by: Infinity },
  ];

  constructor() {
    for (const { button, by } of this.#steps) {
      button.addEventListener("click", () => this.show(this.ply + by));
    }
    this.#graph.addEventListener("click", ({ target }) => {
      const ply = target instanceof Element && target.closest("[data-ply]")?.getAttribute("data-ply");
      if (ply) this.show(Number(ply));
    });
    document.addEventListener("keydown", (event) => {
      const step = this.#steps.find(({ key }) => key === event.key);
      const isTyping = event.target instanceof Element && event.target.matches("input, select, textarea");
      if (!step || isTyping || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey)
        return;
      event.preventDefault();
      this.show(this.ply + step.by);
    });
  }

  get frame() {
    return this.film?.frames[this.ply];
  }

  get lastPly() {
    return (this.film?.frames.length ?? 1) - 1;
  }

  /**
   * @param {ViewerData} film
   * @param {number} ply
   */
  load(film, ply) {
    if (film.board !== this.film?.board) {
      this.#board.innerHTML = film.board;
      this.squares = [...this.#board.querySelectorAll("g")].filter((group) => group.matches(".square"));
    }
    this.film = film;
    this.#graph.innerHTML = film.graph ?? "";
    byId("stage", HTMLElement).dataset.variant = film.variant;
    const headings = film.headings.map((text, index) => element(index === 0 ? "h2" : "p", text));
    byId("headings", HTMLElement).replaceChildren(...headings);
    this.#moves.replaceChildren(
      ...film.frames.slice(1).map((frame, index) => this.#listed(frame, index + 1)),
    );
    this.show(ply);
  }

  /** @param {number} ply */
  show(ply) {
    this.ply = Math.max(0, Math.min(ply, this.lastPly));
    const { film, frame } = this;
    if (!film || !frame) return;
    this.#drawSquares(film, frame);
    for (const [side, name] of film.sides.entries()) {
      byId(`name-${side}`, HTMLElement).textContent = name;
      byId(`score-${side}`, HTMLElement).textContent = String(frame.score[side]);
      byId(`side-${side}`, HTMLElement).classList.toggle("to-move", frame.turn === side);
    }
    byId("message", HTMLElement).textContent = frame.message;
    byId("note", HTMLElement).textContent = frame.note;
    byId("ply", HTMLElement).textContent = `${this.ply} / ${this.lastPly}`;
    for (const { button, by } of this.#steps) {
      button.disabled = this.ply === (by < 0 ? 0 : this.lastPly);
    }
    this.#markInList();
    for (const [ply, column] of this.#graph.querySelectorAll("[data-ply]").entries()) {
      column.classList.toggle("current", ply === this.ply);
    }
    this.onShow();
  }

  /**
   * @param {ViewerData} film
   * @param {Frame} frame
   */
  #drawSquares(film, frame) {
    // Dots on every empty square would say nothing.
    const showsLegal = film.variant === "reversi" || film.discsFall;
    for (const [index, square] of this.squares.entries()) {
      const cell = frame.cells.charAt(index);
      const owner = film.sides["XO".indexOf(cell)];
      const isFoul = frame.fouls?.includes(index);
      const hint = isFoul ? "#foul" : cell === "+" && showsLegal ? "#legal" : "";
      const state = isFoul ? "a foul for Black" : cell === "+" ? "legal" : "empty";
      const last = frame.last === index ? "#last" : "";
      square.dataset.cell = cell;
      square.setAttribute("aria-label", `${square.dataset.name}, ${owner ?? state}`);
      square.children[1]?.setAttribute("href", owner ? `#piece-${cell}` : hint);
      square.children[2]?.setAttribute("href", frame.winningLine.includes(index) ? "#won" : last);
    }
  }

  /**
   * @param {Frame} frame
   * @param {number} ply
   */
  #listed(frame, ply) {
    const button = element("button", element("small", String(ply)), frame.played ?? "", frame.mark ?? "");
    button.classList.toggle("noted", frame.note !== null);
    button.addEventListener("click", () => this.show(ply));
    const item = element("li", button);
    item.className = `by-${frame.by}`;
    return item;
  }

  #markInList() {
    this.#moves.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.#moves.children[this.ply - 1];
    current?.setAttribute("aria-current", "step");
    // scrollIntoView would also move the page, and on a phone take the board out of sight.
    const top = current instanceof HTMLElement ? current.offsetTop : 0;
    this.#moves.scrollTop = top - this.#moves.clientHeight / 2;
  }
}
