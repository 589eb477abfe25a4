// What the page asks. These types mirror answer.rs, claims.rs, analysis.rs and action.rs.

/**
 * @typedef {{kind: "move", ply: number, written: string}
 *   | {kind: "proceed", seats: string[], seed: number}} Action
 *
 * @typedef {{text: string, game: number, rules: string}} Subject
 *
 * @typedef {object} Fault
 * @property {string} code
 * @property {string} message
 * @property {string[]} help
 * @property {number} line
 * @property {number} start
 * @property {number} end
 *
 * @typedef {"fails" | "undecided" | "searching" | "elsewhere" | "skipped" | "known" | "holds"} ClaimState
 *
 * @typedef {object} Answer
 * @property {string | null} text
 * @property {string | null} format
 * @property {number} game
 * @property {number} games
 * @property {import("../../../picture/web/lines.js").ViewerData | null} film
 * @property {boolean} isPlayable
 * @property {Fault[]} faults
 * @property {{line: number, state: ClaimState}[]} claims
 * @property {number[]} faultyGames
 * @property {string | null} notice
 *
 * @typedef {object} Analysis
 * @property {string} message
 * @property {{square: string, text: string, kind: string}[]} labels
 * @property {string | null} graph
 * @property {{mark: string | null, note: string | null}[]} plies
 */

const MOST_BYTES = 2 ** 20;

/**
 * @param {Subject & {action?: Action, depth: "quick" | "thorough"}} question
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export function ask(question, signal) {
  return post("/answer", asJson(question), signal);
}

/**
 * @param {Subject & {kind: "hint" | "values" | "review", moves: string[]}} question
 * @param {AbortSignal} signal
 * @returns {Promise<Analysis>}
 */
export function analyse(question, signal) {
  return post("/analyse", asJson(question), signal);
}

/**
 * @param {File} file
 * @returns {Promise<{text: string | null, notice: string | null}>}
 */
export function openFile(file) {
  return post(`/open/${encodeURIComponent(file.name)}`, file);
}

/** @param {Subject} question */
function asJson(question) {
  const text = JSON.stringify({ ...question, text: question.text.toWellFormed() });
  return new Blob([text], { type: "application/json" });
}

/**
 * @param {string} path
 * @param {Blob} body
 * @param {AbortSignal} [signal]
 */
async function post(path, body, signal) {
  // The server may hang up on a long body before its refusal can be read.
  if (body.size > MOST_BYTES) throw new Error("the text is longer than the 1 MiB that this page can show");
  const response = await fetch(path, { method: "POST", body, signal }).catch(() => {
    throw new Error("the server does not answer; is `plyscript serve` still running?");
  });
  if (response.status === 503) throw new Error("the server is busy with other pages; try again");
  if (!response.ok) throw new Error(`the server refused the request (${response.status})`);
  return response.json();
}

/** One question at a time: a new one replaces any that is still unanswered. */
export class Channel {
  /** @type {AbortController | null} */
  #controller = null;

  get isBusy() {
    return this.#controller !== null;
  }

  cancel() {
    this.#controller?.abort();
    this.#controller = null;
  }

  /**
   * @template T
   * @param {(signal: AbortSignal) => Promise<T>} send
   * @param {(answer: T | Error) => void} take Not called if the question was replaced.
   * @param {number} [delay]
   */
  async run(send, take, delay = 0) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    if (delay > 0) await new Promise((resolve) => setTimeout(resolve, delay));
    const answer = await send(signal).catch((/** @type {Error} */ error) => error);
    if (signal.aborted) return;
    this.#controller = null;
    take(answer);
  }
}
