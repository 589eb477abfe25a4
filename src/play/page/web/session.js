// The text is the whole state of the game. The server judges it, and adds each move to it.

import { byId, element, showHeadings } from "../../../picture/web/dom.js";
import { ask, Channel } from "./server.js";

/**
 * @typedef {import("./server.js").Answer} Answer
 * @typedef {import("./history.js").State} State
 */

const FAULTY_GAMES_LISTED = 12;

export class Session {
  /** @type {Answer | null} None while the board does not show the text. */
  shown = null;
  /** Called when a question is put or answered. */
  onChange = () => {};
  /** @type {(message: string) => void} */
  onRefusal = () => {};

  #channel = new Channel();
  #background = new Channel();
  #isProceeding = false;
  #gameNumber = byId("game", HTMLInputElement);
  #parts;

  /**
   * @param {object} parts
   * @param {import("./history.js").History} parts.history
   * @param {import("./editor.js").Editor} parts.editor
   * @param {import("./setup.js").Setup} parts.setup
   * @param {import("../../../picture/web/viewer.js").Viewer} parts.viewer
   */
  constructor(parts) {
    this.#parts = parts;
    this.#gameNumber.addEventListener("change", () => this.#turnTo(this.#gameNumber.valueAsNumber));
  }

  get isBusy() {
    return this.#channel.isBusy;
  }

  get subject() {
    const { text = "", game = 1, rules = "reversi" } = this.#parts.history.current ?? {};
    return { text, game, rules };
  }

  /**
   * Brings the board up to the history's current state.
   *
   * @param {number} [delay]
   */
  reread(delay) {
    const { history, editor } = this.#parts;
    editor.text = this.subject.text;
    history.settings.isPaused ||= this.shown !== null || history.current?.cause === "typing";
    this.#ask(
      { ...this.subject },
      delay,
      (answer) => this.#present(answer),
      () => this.#dim(),
    );
  }

  /**
   * The text changes only once the server has answered, so that it never parts from the board.
   *
   * @param {string} rules
   * @param {() => void} onStart
   */
  startGame(rules, onStart) {
    const { history, setup, viewer } = this.#parts;
    const subject = { text: `game ${rules}\n`, game: 1, rules };
    const start = (/** @type {Answer} */ answer) => {
      history.settings.isPaused = false;
      this.#commit(subject.text, "other", false, answer);
      onStart();
    };
    this.#ask(subject, 0, start, () => viewer.film && setup.follow(viewer.film, true));
  }

  /** @param {import("./server.js").Action} action */
  act(action) {
    const { history } = this.#parts;
    const take = (/** @type {Answer} */ answer) => {
      if (answer.text === null) {
        history.settings.isPaused ||= action.kind === "proceed";
        this.#resumeSearch();
        return this.onRefusal(answer.notice ?? "");
      }
      history.settings.isPaused = false;
      // One undo takes back a move and the computer's answer.
      this.#commit(
        answer.text,
        "move",
        action.kind === "proceed" && history.current?.cause === "move",
        answer,
      );
    };
    this.#ask({ ...this.subject, action }, 0, take, () => {
      history.settings.isPaused = true;
    });
  }

  /** Calls back a computer's move that is on its way. */
  cancelComputer() {
    if (this.#isProceeding) this.#channel.cancel();
  }

  /**
   * @param {import("./server.js").Subject & {action?: import("./server.js").Action}} question
   * @param {number | undefined} delay
   * @param {(answer: Answer) => void} take
   * @param {() => void} onError
   */
  #ask(question, delay, take, onError) {
    this.#background.cancel();
    this.#isProceeding = question.action?.kind === "proceed";
    const answered = (/** @type {Answer | Error} */ answer) => {
      if (answer instanceof Error) {
        onError();
        this.onRefusal(answer.message);
      } else {
        take(answer);
      }
      this.onChange();
    };
    this.#channel.run((signal) => ask({ ...question, depth: "quick" }, signal), answered, delay);
    this.onChange();
  }

  /**
   * @param {string} text
   * @param {State["cause"]} cause
   * @param {boolean} joinsLast
   * @param {Answer} answer
   */
  #commit(text, cause, joinsLast, answer) {
    const { history, editor } = this.#parts;
    history.add({ text, rules: this.subject.rules, game: 1, line: 0, ply: null, cause }, joinsLast);
    editor.text = text;
    this.#present(answer);
  }

  /** @param {Answer} answer */
  #present(answer) {
    const { history, editor, setup, viewer } = this.#parts;
    const { film, format, game, games, faults, isPlayable } = answer;
    editor.format = format ?? "script";
    const readAs = film && format !== "script" ? `, read as ${film.rules}` : "";
    byId("format", HTMLElement).textContent = `${editor.format}${readAs}`;
    byId("games", HTMLElement).hidden = games < 2;
    byId("game-count", HTMLElement).textContent = String(games);
    this.#gameNumber.value = String(game);
    this.#showFindings(answer);
    if (film) {
      const { ply = null, line = 0 } = history.current ?? {};
      this.shown = answer;
      byId("stage", HTMLElement).classList.remove("stale");
      history.amend({ game, ...(isPlayable && { rules: film.rules }) });
      setup.follow(film);
      viewer.load(film, ply ?? Infinity, line);
    } else {
      this.#dim();
    }
    const fault = isPlayable ? undefined : faults.at(-1);
    const refusal = answer.notice ?? (fault && `${fault.message}. Mend the text to play on.`);
    if (refusal) this.onRefusal(refusal);
    if (games > 1 || answer.claims.some(({ state }) => state === "searching")) this.#search(answer);
  }

  /** The board is of an earlier text. */
  #dim() {
    this.shown = null;
    byId("stage", HTMLElement).classList.add("stale");
    showHeadings([]);
    for (const id of ["result", "note", "graph", "moves"]) byId(id, HTMLElement).replaceChildren();
  }

  #resumeSearch() {
    if (this.shown?.claims.some(({ state }) => state === "searching")) this.#search(this.shown);
  }

  /**
   * Claims that need search, and the other games, never hold up the board.
   *
   * @param {Answer} quick
   */
  #search(quick) {
    const take = (/** @type {Answer | Error} */ answer) => {
      if (answer instanceof Error) {
        for (const claim of quick.claims)
          claim.state = claim.state === "searching" ? "undecided" : claim.state;
      } else {
        Object.assign(quick, {
          claims: answer.claims,
          faults: answer.faults,
          faultyGames: answer.faultyGames,
        });
      }
      this.#showFindings(quick);
    };
    this.#background.run((signal) => ask({ ...this.subject, depth: "thorough" }, signal), take);
  }

  /** @param {Answer} answer */
  #showFindings(answer) {
    this.#parts.editor.mark(answer);
    const buttons = answer.faultyGames.slice(0, FAULTY_GAMES_LISTED).map((number) => {
      const button = element("button", String(number));
      button.addEventListener("click", () => this.#turnTo(number));
      return button;
    });
    const more = answer.faultyGames.length - buttons.length;
    const parts = ["Games with faults:", ...buttons, more > 0 ? `and ${more} more` : ""];
    byId("faulty-games", HTMLElement).replaceChildren(
      ...(answer.games > 1 && buttons.length > 0 ? parts : []),
    );
  }

  /** @param {number} number */
  #turnTo(number) {
    this.#parts.history.amend({ game: Math.max(Math.floor(number) || 1, 1), line: 0, ply: null });
    this.reread();
  }
}
