// What the person has done, as one state of the page for each action. Undo and Redo go from one to the next.
// Looking around changes only the current state's cursor, and the computer's moves join the action that they answer.

/**
 * @typedef {object} Cursor
 * @property {number | null} branch None for the main line.
 * @property {number | null} ply None for the end of the line.
 *
 * @typedef {object} State
 * @property {string} text
 * @property {string | null} rules What the person has chosen to read the text as.
 * @property {number} game Which game of the text is in view, from 1.
 * @property {Cursor} cursor
 * @property {number | null} live The branch that is being played, at whose end the computer moves.
 * @property {string[]} seats
 * @property {boolean} isPaused
 * @property {string | null} review The key of the review's graph.
 * @property {"new" | "move" | "typing" | "other"} cause
 * @property {boolean} startsGame Whether it replaced the game before it, so that this one is found only there.
 */

const MOST_STATES = 500;
/** A browser stores about five million characters for a site. */
const MOST_CHARACTERS = 1_500_000;

/** @type {Cursor} */
export const AT_THE_END = { branch: null, ply: null };

/** What every state with a fresh text has. */
export const FRESH = { rules: null, game: 1, cursor: AT_THE_END, live: null, review: null, startsGame: true };

/** @type {State} */
const NOTHING = { ...FRESH, text: "", seats: ["human", "greedy"], isPaused: false, cause: "new" };

export class History {
  /** @type {State[]} */
  #states;
  #index;
  #storage;

  /** @param {import("./storage.js").Storage} storage */
  constructor(storage) {
    this.#storage = storage;
    ({ states: this.#states, index: this.#index } = storage.load());
  }

  get current() {
    return this.#states[this.#index] ?? NOTHING;
  }

  get isEmpty() {
    return this.#states.length === 0;
  }

  /** @param {number} by */
  canGo(by) {
    return this.#states[this.#index + by] !== undefined;
  }

  /** @param {number} by */
  go(by) {
    this.#index += this.canGo(by) ? by : 0;
    this.#storage.storeWork(this.#states, this.#index);
  }

  /**
   * Records an action. The games that then leave the history are kept among the earlier games.
   *
   * @param {Partial<State>} change
   * @param {boolean} [joinsLast] Whether one Undo takes back both this and the last action.
   */
  add(change, joinsLast) {
    const { cause, startsGame } = this.current;
    const state = {
      ...this.current,
      ...(joinsLast ? { cause, startsGame } : { cause: "other", startsGame: false }),
    };
    const undone = this.#states.splice(this.#index + 1);
    if (!isOneMove(undone, state.text)) this.#storage.keepEarlier(lastOfEachGame(undone));
    if (joinsLast) this.#states.pop();
    this.#states.push(
      /** @type {State} */ ({ ...state, ...change, ...(joinsLast && startsGame && { startsGame }) }),
    );
    this.#forgetTheOldest();
    this.#index = this.#states.length - 1;
    this.#storage.storeWork(this.#states, this.#index);
  }

  /** @param {Partial<State>} change The computer's answer to the current action. It leaves Redo as it is. */
  answer(change) {
    Object.assign(this.#states[this.#index] ?? {}, change);
    this.#storage.storeWork(this.#states, this.#index);
  }

  /** @param {Partial<Pick<State, "game" | "cursor" | "isPaused">>} change */
  look(change) {
    Object.assign(this.#states[this.#index] ?? {}, change);
    this.#storage.storeView(this.#states, this.#index);
  }

  #forgetTheOldest() {
    let characters = this.#states.reduce((sum, { text }) => sum + text.length, 0);
    while (this.#states.length > MOST_STATES || (characters > MOST_CHARACTERS && this.#states.length > 2)) {
      const [oldest] = this.#states.splice(0, 1);
      characters -= oldest?.text.length ?? 0;
      if (oldest && this.#states[0]?.startsGame) this.#storage.keepEarlier([oldest]);
    }
  }
}

/** @param {State[]} states */
export function lastOfEachGame(states) {
  return states.filter((_, index) => states[index + 1]?.startsGame ?? true);
}

/**
 * Whether these states add no more to a text than one move and its answer, in a branch of their own.
 *
 * @param {State[]} states
 * @param {string} text
 */
function isOneMove([first, ...others], text) {
  const moves = (/** @type {string} */ script) => script.match(/\b[a-z]\d+\b/g)?.length ?? 0;
  return (
    others.length === 0 &&
    first?.cause === "move" &&
    !first.startsGame &&
    moves(first.text) <= moves(text) + 2
  );
}
