// What a reader has done with each puzzle, kept in the browser.

/**
 * @typedef {object} Attempt
 * @property {number[]} moves The squares of the right moves so far.
 * @property {boolean} isSolved Without having seen the answer.
 * @property {boolean} hasSeenAnswer
 */

const PREFIX = "plyscript-puzzle-1:";

export class Progress {
  /** @type {Map<string, Attempt>} A browser may refuse to store anything, and then this lasts until a reload. */
  #attempts = new Map();

  /**
   * @param {string} key It stands for the position and its task, so a new edition of the set keeps the ticks.
   * @returns {Attempt}
   */
  of(key) {
    const stored = this.#attempts.get(key) ?? read(key);
    return {
      moves: Array.isArray(stored?.moves) ? stored.moves : [],
      isSolved: stored?.isSolved === true,
      hasSeenAnswer: stored?.hasSeenAnswer === true,
    };
  }

  /**
   * @param {string} key
   * @param {Partial<Attempt>} change
   */
  update(key, change) {
    const attempt = { ...this.of(key), ...change };
    try {
      localStorage.setItem(PREFIX + key, JSON.stringify(attempt));
    } catch {
      this.#attempts.set(key, attempt);
    }
  }
}

/**
 * @param {string} key
 * @returns {Partial<Attempt> | null}
 */
function read(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}
