// Keeps the board in step with the history's current state. The server judges its text, and adds each move to it.

import { byId, showHeadings } from "../../../picture/web/dom.js";
import { AT_THE_END, FRESH } from "./history.js";
import { ask, Channel, Unreachable } from "./server.js";

/**
 * @typedef {import("./server.js").Answer} Answer
 * @typedef {import("./server.js").Action} Action
 * @typedef {import("./history.js").State} State
 */

const RETRY_MS = 2000;

export class Session {
  /** @type {Answer | null} None while the board does not show the text. */
  shown = null;
  /** Whether the server failed to answer the last question. */
  isCutOff = false;
  /** Called when a question is put or answered. */
  onChange = () => {};
  /** @type {(message: string) => void} */
  onRefusal = () => {};
  #channel = new Channel();
  #background = new Channel();
  /** @type {Action["kind"] | "new" | "reading"} What the question that was put last is for. */
  #purpose = "reading";
  #shownSubject = "";
  #parts;

  /**
   * @param {object} parts
   * @param {import("./history.js").History} parts.history
   * @param {import("./storage.js").Storage} parts.storage
   * @param {import("./editor.js").Editor} parts.editor
   * @param {import("./setup.js").Setup} parts.setup
   * @param {import("../../../picture/web/viewer.js").Viewer} parts.viewer
   */
  constructor(parts) {
    this.#parts = parts;
  }

  get isBusy() {
    return this.#channel.isBusy;
  }

  /** Whether an action of the person's is on its way. */
  get isActing() {
    return this.isBusy && !["reading", "proceed"].includes(this.#purpose);
  }

  /** Whether the board may still show another state than the current one. */
  get isReading() {
    return this.isBusy && this.#purpose === "reading";
  }

  get subject() {
    const { text, game, rules } = this.#parts.history.current;
    return { text, game, rules };
  }

  /** The side to move in view, if the game can go on from there. */
  get turn() {
    return this.shown?.isPlayable ? (this.#parts.viewer.frame?.turn ?? null) : null;
  }

  /** The moves from the start to the position in view. */
  get movesInView() {
    const { line, ply } = this.#parts.viewer;
    return line?.path.slice(1, ply + 1).map((frame) => frame.played ?? "") ?? [];
  }

  /** The review of the main line, which still holds if the game has gone on since. */
  get review() {
    const review = this.#parts.storage.reviews[this.#parts.history.current.review ?? ""];
    return this.shown?.film && review && mainLineOf(this.shown.film).startsWith(review.moves) ? review : null;
  }

  /**
   * Brings the page up to the history's current state.
   *
   * @param {number} [delay]
   */
  reread(delay) {
    const { history, editor, setup } = this.#parts;
    editor.text = history.current.text;
    setup.seats = history.current.seats;
    this.#ask("reading", this.subject, (answer) => this.#present(answer), delay);
  }

  /**
   * Puts a record on the board. The computer leaves it alone until it is told to go on.
   *
   * @param {Partial<State> & {text: string}} record
   */
  open(record) {
    // An editor's line ends are always line feeds, and the server's offsets must count the same text.
    this.#parts.history.add({
      ...FRESH,
      isPaused: true,
      ...record,
      text: record.text.replace(/\r\n?/g, "\n"),
    });
    this.reread();
  }

  /**
   * The text changes only once the server has accepted it, so that it never parts from the board.
   *
   * @param {Partial<State> & {text: string}} start
   * @param {boolean} joinsLast
   * @param {() => void} onStart
   */
  startGame(start, joinsLast, onStart) {
    this.#ask("new", { text: start.text, game: 1, rules: null }, (answer) => {
      if (!answer.isPlayable) return this.#refuse(answer.notice ?? answer.faults[0]?.message ?? "");
      this.#parts.history.add({ ...FRESH, isPaused: false, ...start }, joinsLast);
      this.#present(answer);
      onStart();
    });
  }

  /**
   * @param {Action} action
   * @param {object} [options]
   * @param {(answer: Answer) => void} [options.onDone]
   * @param {boolean} [options.isPaused] Whether the computer should leave it unanswered.
   */
  act(action, { onDone, isPaused = false } = {}) {
    const { history } = this.#parts;
    const isAnswer = action.kind === "proceed" && action.at.branch === history.current.live;
    const replacesOthers = (this.shown?.starts.length ?? 0) > 1;
    this.#ask(action.kind, { ...this.subject, action }, (answer) => {
      if (answer.text === null) {
        if (action.kind === "proceed") history.look({ isPaused: true });
        return this.#refuse(answer.notice ?? "");
      }
      const { text, branch } = answer;
      const played = {
        text,
        rules: null,
        game: 1,
        live: branch,
        cursor: { branch, ply: null },
        isPaused,
      };
      if (isAnswer && !replacesOthers) history.answer(played);
      else history.add({ ...played, cause: "move", startsGame: replacesOthers, ...this.#reviewed(answer) });
      this.#present(answer);
      onDone?.(answer);
    });
  }

  /** Calls back a computer's move that is on its way. */
  cancelComputer() {
    if (this.#purpose === "proceed") this.#channel.cancel();
  }

  /** @param {number} game */
  turnTo(game) {
    this.#parts.history.look({ game, cursor: AT_THE_END });
    this.reread();
  }

  /**
   * What a review changes in the state besides its text. It numbers the branches anew, so the cursor leaves them.
   *
   * @param {Answer} answer
   * @returns {Partial<State>}
   */
  #reviewed({ review, film }) {
    if (!review || !film) return {};
    const { history, storage } = this.#parts;
    const { cursor, isPaused, live } = history.current;
    const key = crypto.randomUUID();
    storage.reviews[key] = { moves: mainLineOf(film), graph: review.graph, better: review.better };
    const view = cursor.branch === null ? cursor : AT_THE_END;
    return { review: key, cause: "other", cursor: view, isPaused: isPaused || live !== null };
  }

  /**
   * @param {Action["kind"] | "new" | "reading"} purpose
   * @param {import("./server.js").Subject & {action?: Action}} question
   * @param {(answer: Answer) => void} take
   * @param {number} [delay]
   */
  #ask(purpose, question, take, delay) {
    this.#background.cancel();
    this.#purpose = purpose;
    if (!this.isCutOff)
      showConnection(purpose === "review" ? "Reviewing…" : "Waiting for the server…", "busy");
    const answered = (/** @type {Answer | Error} */ answer) => {
      this.isCutOff = answer instanceof Unreachable;
      showConnection(answer instanceof Unreachable ? answer.message : "", "trouble");
      if (answer instanceof Error) this.#fail(answer);
      else take(answer);
      this.onChange();
    };
    this.#channel.run((signal) => ask({ ...question, depth: "quick" }, signal), answered, delay);
    this.onChange();
  }

  /** @param {Error} error */
  #fail(error) {
    const { history, setup, viewer } = this.#parts;
    if (this.#shownSubject !== JSON.stringify(this.subject)) this.#dim();
    if (viewer.film) setup.follow(viewer.film, true);
    if (this.isCutOff) {
      setTimeout(() => this.isCutOff && !this.isBusy && this.reread(), RETRY_MS);
    } else {
      history.look({ isPaused: true });
      this.onRefusal(error.message);
    }
  }

  /** @param {string} reason */
  #refuse(reason) {
    if (this.shown) this.#search(this.shown);
    this.onRefusal(reason);
  }

  /** @param {Answer} answer */
  #present(answer) {
    const { history, editor, setup, viewer } = this.#parts;
    const { film, game, faults, isPlayable } = answer;
    history.look({ game });
    const { text, rules, cursor, cause } = history.current;
    editor.text = text;
    editor.describe(answer, rules, cause === "typing");
    if (film) {
      this.shown = answer;
      this.#shownSubject = JSON.stringify(this.subject);
      byId("stage", HTMLElement).classList.remove("stale");
      setup.follow(film);
      viewer.load({ ...film, graph: this.review?.graph ?? null }, cursor.ply ?? Infinity, cursor.branch);
    } else {
      this.#dim();
    }
    const fault = isPlayable ? undefined : faults.at(-1);
    const refusal = answer.notice ?? (fault && `${fault.message}. Fix the text to play on.`);
    if (refusal) this.onRefusal(refusal);
    this.#search(answer);
  }

  /** The board is of an earlier text. */
  #dim() {
    this.shown = null;
    this.#shownSubject = "";
    byId("stage", HTMLElement).classList.add("stale");
    showHeadings([]);
    for (const id of ["result", "note", "graph", "moves"]) byId(id, HTMLElement).replaceChildren();
  }

  /**
   * Claims that need search, and the other games, never hold up the board.
   *
   * @param {Answer} quick
   */
  #search(quick) {
    const searching = quick.claims.filter(({ state }) => state === "searching");
    if (quick.starts.length < 2 && searching.length === 0) return;
    const take = (/** @type {Answer | Error} */ answer) => {
      if (answer instanceof Error) {
        for (const claim of searching) claim.state = "undecided";
      } else {
        Object.assign(quick, {
          claims: answer.claims,
          faults: answer.faults,
          faultyGames: answer.faultyGames,
        });
      }
      this.#parts.editor.mark(quick);
    };
    this.#background.run((signal) => ask({ ...this.subject, depth: "thorough" }, signal), take);
  }
}

/** @param {import("../../../picture/web/lines.js").ViewerData} film */
function mainLineOf({ rules, frames }) {
  return `${rules} ${frames[0]?.cells} ${frames.map(({ played }) => `${played};`).join("")}`;
}

/**
 * @param {string} textContent
 * @param {"busy" | "trouble"} className The style shows a busy sign only after a while.
 */
function showConnection(textContent, className) {
  Object.assign(byId("connection", HTMLElement), { textContent, className });
}
