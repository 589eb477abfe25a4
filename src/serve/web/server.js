// The one question that the page asks. These types mirror answer.rs and action.rs.

/**
 * @typedef {{kind: "move", ply: number, written: string}
 *   | {kind: "proceed", seats: string[], seed: number}
 *   | {kind: "undo", seats: string[]}} Action
 *
 * @typedef {object} Fault
 * @property {string} code
 * @property {string} message
 * @property {string[]} help
 * @property {number} line
 * @property {number} start
 * @property {number} end
 *
 * @typedef {object} Answer
 * @property {string | null} text
 * @property {string | null} format
 * @property {number} game
 * @property {number} games
 * @property {import("../../picture/web/viewer.js").ViewerData | null} film
 * @property {boolean} isPlayable
 * @property {Fault[]} faults
 * @property {string | null} notice
 */

/**
 * @param {{text: string, game: number, rules: string, action?: Action}} question
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export async function ask(question, signal) {
  const body = JSON.stringify({ ...question, text: question.text.toWellFormed() });
  const headers = { "Content-Type": "application/json" };
  const tooLong = "the text is longer than the 1 MiB that this page can show";
  // The server may hang up on a long body before its refusal can be read.
  if (new Blob([body]).size > 2 ** 20) throw new Error(tooLong);
  const response = await fetch("/answer", { method: "POST", headers, body, signal }).catch(() => {
    throw new Error("the server does not answer; is `plyscript serve` still running?");
  });
  if (!response.ok) throw new Error(`the server refused the request (${response.status})`);
  return response.json();
}
