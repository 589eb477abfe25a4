// Setting a position up by clicking. Nothing changes in the game until Done.

import { byId } from "../../../picture/web/dom.js";

/** @type {Record<string, string>} What a click makes of each cell. */
const NEXT = { ".": "X", X: "O", O: "." };

export class Arranger {
  /** @type {string[] | null} None unless a position is being set up. */
  #cells = null;
  /** @type {object | undefined} The state of the page in which it was begun. */
  #state;
  #turn = byId("arranged-turn", HTMLSelectElement);
  #viewer;

  /**
   * @param {import("../../../picture/web/viewer.js").Viewer} viewer
   * @param {import("./history.js").History} history
   * @param {{onStart: () => void, onDone: (text: string) => void}} handlers
   */
  constructor(viewer, history, { onStart, onDone }) {
    this.#viewer = viewer;
    const clicks = {
      arrange: () => {
        this.#state = history.current;
        this.#start();
        onStart();
      },
      "arranged-clear": () => this.#draw(this.#cells?.fill(".") ?? []),
      "arranged-cancel": () => {
        this.#stop();
        viewer.step(0);
      },
      "arranged-done": () => onDone(this.#script()),
    };
    for (const [id, onClick] of Object.entries(clicks))
      byId(id, HTMLElement).addEventListener("click", onClick);
  }

  get isActive() {
    return this.#cells !== null;
  }

  /** @param {number} index */
  pick(index) {
    if (this.#cells) this.#draw(this.#cells.with(index, NEXT[this.#cells[index] ?? "."] ?? "."));
  }

  /**
   * Draws its pieces again over whatever the viewer has shown, unless the person has gone on to another state.
   *
   * @param {object} state
   */
  goesOnIn(state) {
    if (this.#cells && state === this.#state) this.#draw(this.#cells);
    else this.#stop();
    return this.isActive;
  }

  #stop() {
    this.#cells = null;
    byId("stage", HTMLElement).classList.remove("arranging");
  }

  #start() {
    const { film, frame } = this.#viewer;
    if (!film || !frame) return;
    this.#turn.replaceChildren(
      ...film.sides.map((name, side) => new Option(`${name} to move`, "XO".charAt(side))),
    );
    this.#turn.selectedIndex = frame.turn ?? 0;
    byId("stage", HTMLElement).classList.add("arranging");
    byId("board", HTMLElement).scrollIntoView({ block: "nearest" });
    byId("message", HTMLElement).textContent =
      `Click a square for ${film.sides.join(", then ")}, then empty.`;
    byId("message", HTMLElement).className = "";
    this.#draw([...frame.cells.replaceAll("+", ".")]);
  }

  /** @param {string[]} cells */
  #draw(cells) {
    this.#cells = cells;
    this.#viewer.board.draw({ cells: cells.join(""), last: null, winningLine: [] });
  }

  #script() {
    const { rules = "", columns = 1 } = this.#viewer.film ?? {};
    const rows = this.#cells?.join("").match(new RegExp(`.{${columns}}`, "g")) ?? [];
    return `game ${rules}\nposition {\n${rows.map((row) => `  ${row}\n`).join("")}} turn ${this.#turn.value}\n`;
  }
}
