// Every text that the page has held, with what was in view. It is stored at each change.

/**
 * @typedef {object} State
 * @property {string} text
 * @property {string} rules For a text that names no game.
 * @property {number} game
 * @property {number} line
 * @property {number | null} ply None for the end.
 * @property {"typing" | "move" | "other"} cause
 */

const KEY = "plyscript";
const MOST_STATES = 500;
/** A browser stores about five million characters for a site. */
const MOST_STORED = 1_500_000;
const MOST_HELD = 30_000_000;

export class History {
  /** @type {State[]} */
  #states = [];
  #index = -1;
  /** What is remembered beside the texts. */
  settings = { seats: ["human", "greedy"], isPaused: false };
  isStored = true;

  /** A tab has its own history. A new one starts from that of the last to change. */
  constructor() {
    try {
      const stored = JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "null");
      if (stored) [this.#states, this.#index, this.settings] = [stored.states, stored.index, stored.settings];
    } catch {
      this.isStored = false;
    }
  }

  get current() {
    return this.#states[this.#index];
  }

  /** @param {number} by */
  canGo(by) {
    return this.#states[this.#index + by] !== undefined;
  }

  /** @param {number} by */
  go(by) {
    this.#index += this.canGo(by) ? by : 0;
    this.store();
  }

  /**
   * @param {State} state
   * @param {boolean} joinsLast Whether one undo takes back both this and the last change.
   */
  add(state, joinsLast) {
    const replaces = (joinsLast && !this.canGo(1)) || state.text === this.current?.text;
    const kept = [...this.#states.slice(0, this.#index + (replaces ? 0 : 1)), state].slice(-MOST_STATES);
    this.#states = kept.slice(span(kept, kept.length - 1, MOST_HELD)[0]);
    this.#index = this.#states.length - 1;
    this.store();
  }

  /** @param {Partial<State>} change One that is not worth an undo. */
  amend(change) {
    if (this.current) Object.assign(this.current, change);
    this.store();
  }

  store() {
    const [first, end] = span(this.#states, this.#index, MOST_STORED);
    const [states, index] = [this.#states.slice(first, end), this.#index - first];
    const stored = JSON.stringify({ states, index, settings: this.settings });
    try {
      for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, stored);
      this.isStored = true;
    } catch {
      this.isStored = false;
    }
  }
}

/**
 * The run of states around one whose texts have at most so many characters.
 *
 * @param {State[]} states
 * @param {number} index
 * @param {number} most
 * @returns {[number, number]}
 */
function span(states, index, most) {
  let [first, end, room] = [Math.max(index, 0), index + 1, most - (states[index]?.text.length ?? 0)];
  const takes = (/** @type {number} */ at) => {
    const length = states[at]?.text.length ?? Infinity;
    if (length > room) return false;
    room -= length;
    return true;
  };
  while (takes(first - 1)) first--;
  while (takes(end)) end++;
  return [first, end];
}
