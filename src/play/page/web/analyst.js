// What the search says on request: a hint, each move's value, and the review of the game.

import { byId } from "../../../picture/web/dom.js";
import { analyse, Channel } from "./server.js";

/** @typedef {import("./server.js").Analysis} Analysis */

const STEPPING_DELAY_MS = 150;

export class Analyst {
  #position = new Channel();
  #game = new Channel();
  #valuesButton = byId("values", HTMLButtonElement);
  #reviewButton = byId("review", HTMLButtonElement);
  #viewer;
  #subject;
  #tell;

  /**
   * @param {import("../../../picture/web/viewer.js").Viewer} viewer
   * @param {() => import("./server.js").Subject} subject
   * @param {(message: string, isBusy?: boolean) => void} tell
   */
  constructor(viewer, subject, tell) {
    this.#viewer = viewer;
    this.#subject = subject;
    this.#tell = tell;
    byId("hint", HTMLButtonElement).addEventListener("click", () => this.#label("hint"));
    this.#reviewButton.addEventListener("click", () => this.#review());
    this.#valuesButton.addEventListener("click", () => {
      this.#valuesButton.setAttribute("aria-pressed", String(!this.#showsValues));
      viewer.step(0);
    });
  }

  get #showsValues() {
    return this.#valuesButton.getAttribute("aria-pressed") === "true";
  }

  /** @param {boolean} isWanted Whether the position that has come into view is worth valuing. */
  follow(isWanted) {
    this.#position.cancel();
    if (isWanted && this.#showsValues) this.#label("values", STEPPING_DELAY_MS);
  }

  /** The text has changed, so no answer that is on its way would fit. */
  forget() {
    this.#position.cancel();
    this.#game.cancel();
  }

  /**
   * @param {"hint" | "values"} kind
   * @param {number} [delay]
   */
  #label(kind, delay) {
    this.#ask(this.#position, kind, delay, ({ labels }) =>
      this.#viewer.board.label(new Map(labels.map((label) => [label.square, label]))),
    );
  }

  #review() {
    this.#ask(this.#game, "review", 0, ({ graph, plies }) => {
      const { film, ply, line } = this.#viewer;
      if (!film || film.graph) return;
      const frames = film.frames.map((frame, index) => {
        const { mark = null, note = null } = plies[index - 1] ?? {};
        return {
          ...frame,
          mark: frame.mark ?? mark,
          note: [frame.note, note].filter(Boolean).join("\n") || null,
        };
      });
      this.#viewer.load({ ...film, frames, graph }, ply, line?.index);
    });
  }

  /**
   * @param {Channel} channel
   * @param {"hint" | "values" | "review"} kind
   * @param {number | undefined} delay
   * @param {(analysis: Analysis) => void} show
   */
  #ask(channel, kind, delay, show) {
    const { line, ply } = this.#viewer;
    const moves = line?.path.slice(1, ply + 1).map((frame) => frame.played ?? "") ?? [];
    this.#tell(kind === "review" ? "Reviewing…" : "Searching…", true);
    const take = (/** @type {Analysis | Error} */ answer) => {
      if (!(answer instanceof Error)) show(answer);
      this.#tell(answer.message);
    };
    channel.run((signal) => analyse({ ...this.#subject(), kind, moves }, signal), take, delay);
  }
}
