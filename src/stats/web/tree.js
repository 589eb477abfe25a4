// Walks a tree of openings. The line in view is in the address, so Back, Forward and links work.

import { Board } from "../../picture/web/board.js";
import { byId, element, showHeadings } from "../../picture/web/dom.js";
import { watchBoard } from "../../picture/web/picking.js";
import { showReplies } from "../../picture/web/replies.js";

/**
 * @typedef {{cells: string | null, last: number | null, next: number | null}} Destination
 * @typedef {import("../../picture/web/replies.js").Reply & Destination} Step
 *
 * @typedef {object} Tree
 * @property {string} board
 * @property {string} title
 * @property {string} side Whose results are shown.
 * @property {string} cells
 * @property {number} turn
 * @property {{games: number, replies: Step[]}[]} nodes
 */

/** @param {Tree & import("../../picture/web/board.js").Surface} tree */
export function walkTree(tree) {
  const board = new Board();
  /** @type {Step[]} */
  let line = [];
  const nodeAfter = (/** @type {Step[]} */ steps) =>
    tree.nodes[steps.length > 0 ? (steps.at(-1)?.next ?? -1) : 0];
  const turn = () => (tree.turn + line.length) % 2;
  const moves = () => nodeAfter(line)?.replies.filter((reply) => reply.isMove) ?? [];

  /** @param {Step[]} steps */
  const go = (steps) => {
    location.hash = steps.map((step) => step.name).join("-");
  };
  /** @param {string | undefined} name */
  const play = (name) => {
    const step = moves().find((reply) => reply.name === name);
    if (step) go([...line, step]);
  };

  const show = () => {
    line = [];
    for (const name of location.hash.slice(1).split("-")) {
      const step = moves().find((reply) => reply.name === name);
      if (!step) break;
      line.push(step);
    }
    const [node, last] = [nodeAfter(line), line.at(-1)];
    const before = last && (line.at(-2)?.cells ?? tree.cells);
    board.draw({ cells: last?.cells ?? tree.cells, last: last?.last ?? null, winningLine: [] }, before);
    board.label(new Map(moves().map(({ name, games }) => [name, { text: shortCount(games), kind: "" }])));
    showReplies(byId("replies", HTMLTableElement), node?.replies ?? [], play);
    showLine(line, go);
    byId("message", HTMLElement).textContent = node
      ? `${tree.sides[turn()]} to move. Games that reach this position: ${node.games.toLocaleString("en")}.`
      : "The tree ends here.";
    byId("remark", HTMLElement).textContent =
      node && node.replies.length > 0 ? `Results are for ${tree.side}.` : "No further reply is shown.";
  };

  watchBoard(board, {
    side: turn,
    onPick: (index) => play(board.squares[index]?.dataset.name),
    onPreview: (name) => {
      byId("message", HTMLElement).textContent = `Tap ${name} again to play it.`;
    },
  });
  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowLeft") go(line.slice(0, -1));
    if (event.key === "ArrowRight") play(moves()[0]?.name);
  });
  addEventListener("hashchange", show);
  showHeadings([tree.title]);
  board.load(tree.board, tree);
  show();
}

/**
 * @param {Step[]} line
 * @param {(steps: Step[]) => void} go
 */
function showLine(line, go) {
  const buttons = ["Start", ...line.map((step) => step.name)].map((name, length) => {
    const button = element("button", name);
    button.addEventListener("click", () => go(line.slice(0, length)));
    return button;
  });
  buttons.at(-1)?.setAttribute("aria-current", "step");
  byId("line", HTMLElement).replaceChildren(...buttons);
}

/** @param {number} games */
function shortCount(games) {
  return games.toLocaleString("en", { notation: "compact" });
}
