// What the search says on request: a hint, each move's value, and the review of the game.

import { byId } from "../../../picture/web/dom.js";
import { ownerOf } from "../../../picture/web/lines.js";
import { analyse, Channel } from "./server.js";

/** @typedef {import("./server.js").Analysis} Analysis */

const STEPPING_DELAY_MS = 150;

export class Analyst {
  #channel = new Channel();
  #valuesButton = byId("values", HTMLButtonElement);
  #parts;

  /**
   * @param {object} parts
   * @param {import("./session.js").Session} parts.session
   * @param {import("../../../picture/web/viewer.js").Viewer} parts.viewer
   * @param {(message: string, isBusy?: boolean) => void} parts.tell
   */
  constructor(parts) {
    this.#parts = parts;
    const { session, viewer, tell } = parts;
    byId("hint", HTMLButtonElement).addEventListener("click", () => this.#ask("hint"));
    byId("review", HTMLButtonElement).addEventListener("click", () =>
      session.act({ kind: "review" }, { onDone: ({ review }) => tell(review?.message ?? "") }),
    );
    this.#valuesButton.addEventListener("click", () => {
      this.#valuesButton.ariaPressed = String(!this.#showsValues);
      viewer.step(0);
    });
  }

  get #showsValues() {
    return this.#valuesButton.ariaPressed === "true";
  }

  /** @param {boolean} isWanted Whether the position that has come into view is worth valuing. */
  follow(isWanted) {
    this.#channel.cancel();
    this.#markBetterMove();
    if (isWanted && this.#showsValues) this.#ask("values", STEPPING_DELAY_MS);
  }

  /** The text is changing, so no answer that is on its way would fit. */
  forget() {
    this.#channel.cancel();
  }

  /**
   * Shows the best line from the position of a true claim.
   *
   * @param {[number | null, number]} place Its branch and its ply.
   */
  showSolution([branch, ply]) {
    const { viewer } = this.#parts;
    if (viewer.film) viewer.load(viewer.film, ply, branch);
    byId("board", HTMLElement).scrollIntoView({ block: "nearest" });
    this.#ask("hint");
  }

  /** The star shows before a reviewed mistake, where it can be played, and after it. */
  #markBetterMove() {
    const { session, viewer } = this.#parts;
    const { line, ply } = viewer;
    if (!line || ownerOf(line, ply).parent) return;
    const better = new Map(session.review?.better);
    const square = better.get(ply) ?? better.get(ply - 1);
    const hasJustErred = better.has(ply - 1) && !better.has(ply);
    if (square) viewer.board.label(new Map([[square, { text: hasJustErred ? "☆" : "★", kind: "best" }]]));
  }

  /**
   * @param {"hint" | "values"} kind
   * @param {number} [delay]
   */
  #ask(kind, delay) {
    const { session, viewer, tell } = this.#parts;
    const question = { ...session.subject, kind, moves: session.movesInView };
    tell("Searching…", true);
    const take = (/** @type {Analysis | Error} */ answer) => {
      if (!(answer instanceof Error)) {
        const line = kind === "hint" ? answer.line.filter((name) => name !== "pass") : [];
        const numbers = line.map((square, index) => ({ square, text: String(index + 1), kind: "" }));
        viewer.board.label(new Map([...numbers, ...answer.labels].map((label) => [label.square, label])));
      }
      tell(answer.message);
    };
    this.#channel.run((signal) => analyse(question, signal), take, delay);
  }
}
