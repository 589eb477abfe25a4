// When the computer moves. It plays at the end of the live line, and answers a move that the person has replayed.
// Stepping to any other position never sets it off.

const DELAY_MS = 500;

export class Computer {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {import("../../../picture/web/lines.js").Frame | undefined} The position that the person has replayed a move to. */
  #toAnswer;
  #parts;

  /**
   * @param {object} parts
   * @param {import("./history.js").History} parts.history
   * @param {import("./session.js").Session} parts.session
   * @param {import("../../../picture/web/viewer.js").Viewer} parts.viewer
   */
  constructor(parts) {
    this.#parts = parts;
  }

  /** Whether the move in view is not a person's. A forced pass needs no person. */
  get isToMove() {
    const { history, session, viewer } = this.#parts;
    const side = session.turn;
    return side !== null && (history.current.seats[side] !== "human" || !viewer.frame?.cells.includes("+"));
  }

  get isAboutToMove() {
    const { history, viewer } = this.#parts;
    // After Undo it adds no move, since Redo would take that away again.
    if (viewer.isAtEnd && history.canGo(1)) return false;
    const isLive = viewer.isAtEnd && viewer.line?.branch === history.current.live;
    return this.isToMove && !history.current.isPaused && (isLive || this.#toAnswer === viewer.frame);
  }

  /** Whether it would need Continue to move. */
  get isWaiting() {
    return this.isToMove && !this.isAboutToMove;
  }

  /** The person has come to the position in view by a move. */
  expectAnswer() {
    this.#toAnswer = this.#parts.viewer.frame;
  }

  /** The position in view has changed. */
  follow() {
    if (this.#toAnswer !== this.#parts.viewer.frame) this.#toAnswer = undefined;
    if (!this.isAboutToMove) this.#parts.session.cancelComputer();
  }

  /** @param {boolean} mayMove Starts the delay afresh, if it is the computer's turn. */
  schedule(mayMove) {
    clearTimeout(this.#timer);
    if (mayMove && this.isAboutToMove) this.#timer = setTimeout(() => this.#move(), DELAY_MS);
  }

  pause() {
    this.#parts.history.look({ isPaused: true });
    this.#parts.session.cancelComputer();
  }

  /** It is an action of its own, so that Undo takes back the moves that follow and leaves the text as it was. */
  resume() {
    const { history, viewer } = this.#parts;
    const live = viewer.line?.branch ?? null;
    if (history.current.isPaused || viewer.isAtEnd) history.add({ isPaused: false, live });
    this.expectAnswer();
  }

  /** Where its answer is written already, it gives the same again. */
  #move() {
    const { history, session, viewer } = this.#parts;
    if (viewer.isAtEnd) {
      const at = { branch: viewer.line?.branch ?? null, ply: viewer.ply };
      session.act({
        kind: "proceed",
        at,
        seats: history.current.seats,
        seed: Math.floor(Math.random() * 2 ** 32),
      });
    } else {
      this.#toAnswer = viewer.line?.path[viewer.ply + 1];
      viewer.step(1);
    }
  }
}
