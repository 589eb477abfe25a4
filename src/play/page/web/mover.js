// The person's moves, and what keeps a slip of the finger from deciding a game.

import { continuation, ownerOf } from "../../../picture/web/lines.js";

/** A second tap in the same place that comes this soon is part of the first. */
const DOUBLE_TAP_MS = 400;

export class Mover {
  #lastTap = { place: "", time: -Infinity };
  /** @type {{frame: object | undefined, name: string} | null} The foul that the person has been warned of. */
  #warned = null;
  #parts;

  /**
   * @param {object} parts
   * @param {import("./history.js").History} parts.history
   * @param {import("./session.js").Session} parts.session
   * @param {import("./computer.js").Computer} parts.computer
   * @param {import("../../../picture/web/viewer.js").Viewer} parts.viewer
   * @param {(message: string) => void} parts.tell
   */
  constructor(parts) {
    this.#parts = parts;
  }

  /** The side that the person may move for. That may be the computer's, whenever it is not about to move. */
  get side() {
    const { session, computer, viewer } = this.#parts;
    return computer.isAboutToMove || !viewer.frame?.cells.includes("+") ? null : session.turn;
  }

  /** The side that Resign gives up for: the only person's, or of two the one to move at the end of the line. */
  get resigner() {
    const { history, session, viewer } = this.#parts;
    const turn = session.shown?.isPlayable ? (viewer.line?.path.at(-1)?.turn ?? null) : null;
    const people = [0, 1].filter((side) => history.current.seats[side] === "human");
    return turn === null || people.length === 2 ? turn : (people[0] ?? null);
  }

  /** @param {number} index Of a square, in reading order. */
  pick(index) {
    const { viewer, tell } = this.#parts;
    const { film, frame } = viewer;
    const name = viewer.board.squares[index]?.dataset.name ?? "";
    const written = film?.discsFall ? String((index % film.columns) + 1) : name;
    if (this.#isDoubleTap(written)) return;
    const isWarned = this.#warned?.frame === frame && this.#warned?.name === name;
    if (frame?.fouls?.includes(index) && this.side !== null && !isWarned) {
      this.#warned = { frame, name };
      tell(`${name} is a foul, and loses the game. Choose it again to play it.`);
    } else {
      this.play(name, written);
    }
  }

  pass() {
    if (!this.#isDoubleTap("pass")) this.play("pass");
  }

  /** @param {string} name A reply from an archive, after which the person chooses the next one too. */
  study(name) {
    this.play(name, name, true);
  }

  resign() {
    const { session, viewer } = this.#parts;
    if (this.resigner === null || session.isActing) return;
    const at = { branch: viewer.line?.branch ?? null, ply: viewer.lastPly };
    session.act({ kind: "move", at, written: `${"XO".charAt(this.resigner)} resigns` });
  }

  /**
   * A move that is already written from here is a step forward. Any other extends the line or starts a branch.
   *
   * @param {string} name
   * @param {string} [written]
   * @param {boolean} [isPaused] Whether the computer should leave it unanswered.
   */
  play(name, written = name, isPaused = false) {
    const { session, computer, viewer } = this.#parts;
    const { line, ply } = viewer;
    if (!line || !session.shown || session.isBusy) return;
    const owner = ownerOf(line, ply);
    const known = continuation(line, ply, name) ?? continuation(owner, ply, name);
    if (known) {
      const mustPass = known.path[ply + 2]?.played === "pass" && !known.path[ply + 1]?.cells.includes("+");
      viewer.show(ply + (mustPass ? 2 : 1), known);
      if (!isPaused) computer.expectAnswer();
      viewer.onShow();
    } else if (this.side !== null) {
      session.act(
        { kind: "move", at: { branch: (viewer.isAtEnd ? line : owner).branch, ply }, written },
        { isPaused },
      );
    }
  }

  /** @param {string} place */
  #isDoubleTap(place) {
    const isDouble = place === this.#lastTap.place && Date.now() - this.#lastTap.time < DOUBLE_TAP_MS;
    if (!isDouble) this.#lastTap = { place, time: Date.now() };
    return isDouble;
  }
}
