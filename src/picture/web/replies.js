// A table of the moves that were played from a position, each with a bar of its results.

import { element } from "./dom.js";

/**
 * @typedef {object} Reply
 * @property {string} name
 * @property {boolean} isMove It is not, for the games that end at the position.
 * @property {number} games
 * @property {number[]} results Won, drawn and lost.
 * @property {string} score
 * @property {string} margin
 */

const RESULTS = ["won", "drawn", "lost"];

/**
 * @param {HTMLTableElement} table
 * @param {Reply[]} replies
 * @param {(name: string) => void} onChoose
 */
export function showReplies(table, replies, onChoose) {
  const hasMargins = replies.some(({ margin }) => margin !== "");
  const headings = ["Reply", "Games", "Won, drawn, lost", "Score", hasMargins ? "Margin" : ""];
  const rows = replies.map(({ name, isMove, games, results, score, margin }) => {
    const button = element("button", name);
    button.addEventListener("click", () => onChoose(name));
    const cells = [isMove ? button : name, games.toLocaleString("en"), resultBar(results), score, margin];
    return element("tr", ...cells.map((cell) => element("td", cell)));
  });
  const head = element("thead", element("tr", ...headings.map((heading) => element("th", heading))));
  table.replaceChildren(...(rows.length > 0 ? [head, element("tbody", ...rows)] : []));
}

/** @param {number[]} results */
function resultBar(results) {
  const parts = results.map((count, index) => {
    const part = element("span");
    part.className = RESULTS[index] ?? "";
    part.style.flexGrow = String(count);
    return part;
  });
  const bar = element("div", ...parts);
  bar.className = "bar";
  bar.role = "img";
  bar.title = results.map((count, index) => `${count} ${RESULTS[index]}`).join(", ");
  return bar;
}
