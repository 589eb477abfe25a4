// What the page asks. These types mirror answer.rs, action.rs, claims.rs, analysis.rs and archives.rs.

/**
 * @typedef {{branch: number | null, ply: number}} Place
 * @typedef {{kind: "move", at: Place, written: string}
 *   | {kind: "proceed", at: Place, seats: string[], seed: number}
 *   | {kind: "review"}} Action
 *
 * @typedef {{text: string, game: number, rules: string | null}} Subject
 *
 * @typedef {object} Fault
 * @property {string} code
 * @property {string} message
 * @property {string[]} help
 * @property {number} line
 * @property {number} start
 * @property {number} end
 * @property {[number, number][]} slips
 *
 * @typedef {"fails" | "undecided" | "searching" | "elsewhere" | "skipped" | "known" | "holds"} ClaimState
 *
 * @typedef {object} Answer
 * @property {string | null} text
 * @property {number | null} branch
 * @property {{message: string, graph: string, better: [number, string][]} | null} review
 * @property {string | null} format
 * @property {number} game
 * @property {number[]} starts
 * @property {import("../../../picture/web/lines.js").ViewerData | null} film
 * @property {boolean} isPlayable
 * @property {Fault[]} faults
 * @property {{line: number, state: ClaimState, solved: [number | null, number] | null}[]} claims
 * @property {number[]} faultyGames
 * @property {string | null} notice
 *
 * @typedef {object} Analysis
 * @property {string} message
 * @property {{square: string, text: string, kind: string}[]} labels
 * @property {string[]} line
 *
 * @typedef {Record<"black" | "white" | "title" | "event" | "date" | "result" | "fault", string> & {index: number}} GameRow
 *
 * @typedef {object} Listing
 * @property {GameRow[]} rows
 * @property {number} matching
 * @property {number} games
 * @property {number} faulty
 * @property {boolean} isDone
 * @property {number | null} progress
 *
 * @typedef {{kind: "list", search: string, from: number}
 *   | {kind: "game", index: number}
 *   | {kind: "replies", subject: Subject, moves: string[], next: string | null}} ArchiveQuestion
 *
 * @typedef {object} ArchiveAnswer
 * @property {string | null} archive
 * @property {string | null} text
 * @property {Listing | null} listing
 * @property {import("../../../picture/web/replies.js").Reply[]} replies
 * @property {string[]} notices
 */

const MOST_BYTES = 2 ** 20;
const MOST_FILE_BYTES = 64 * 2 ** 20;

/** The server is gone or busy, so the same question may succeed later. */
export class Unreachable extends Error {}

/**
 * @param {Subject & {action?: Action, depth: "quick" | "thorough"}} question
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export function ask(question, signal) {
  return postJson("/answer", question, signal);
}

/**
 * @param {Subject & {kind: "hint" | "values", moves: string[]}} question
 * @param {AbortSignal} signal
 * @returns {Promise<Analysis>}
 */
export function analyse(question, signal) {
  return postJson("/analyse", question, signal);
}

/**
 * @param {ArchiveQuestion & {archive: string}} question
 * @param {AbortSignal} signal
 * @returns {Promise<ArchiveAnswer>}
 */
export function browse(question, signal) {
  return postJson("/browse", question, signal);
}

/**
 * @param {File[]} files
 * @param {{encoding: string | null, rules: string | null}} reading
 * @param {AbortSignal} signal
 * @returns {Promise<ArchiveAnswer>}
 */
export async function openFiles(files, reading, signal) {
  if (files.reduce((sum, { size }) => sum + size, 0) > MOST_FILE_BYTES) {
    throw new Error(
      "this page opens up to 64 MiB; on the command line, `plyscript convert` can select some games",
    );
  }
  const head = JSON.stringify({
    ...reading,
    files: files.map(({ name, size }) => [name.toWellFormed(), size]),
  });
  return post("/open", new Blob([head, "\n", ...files]), signal);
}

/**
 * @param {string} path
 * @param {object} question
 * @param {AbortSignal} signal
 */
async function postJson(path, question, signal) {
  const text = JSON.stringify(question, (_, value) =>
    typeof value === "string" ? value.toWellFormed() : value,
  );
  const body = new Blob([text], { type: "application/json" });
  // The server may hang up on a long body before its refusal can be read.
  if (body.size > MOST_BYTES)
    throw new Error("the editor holds up to 1 MiB; save the text as a file and press Open");
  return post(path, body, signal);
}

/**
 * @param {string} path
 * @param {Blob} body
 * @param {AbortSignal} signal
 */
async function post(path, body, signal) {
  const response = await fetch(path, { method: "POST", body, signal }).catch(() => {
    throw new Unreachable("the server does not answer; is `plyscript serve` still running?");
  });
  if (response.status === 503) throw new Unreachable("the server is busy with other pages");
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
