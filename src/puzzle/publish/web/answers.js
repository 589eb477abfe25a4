// Looks up what the page knows of a puzzle. Every answer comes ready made from page.rs.

/**
 * @typedef {{at: number | null, flips?: number[], won?: number[]}} Step
 * @typedef {{line: Step[], next: number | null, ending?: string}} Right
 * @typedef {{fouls?: number[], right: Right[], wrong: [number, Step[]][], open?: number[]}} Stage
 *
 * @typedef {object} Details
 * @property {string} rules
 * @property {number} solver
 * @property {string} task
 * @property {string} outcome
 * @property {number | null} grade
 * @property {string[]} headings
 * @property {string | null} note
 * @property {string | null} rulesNote
 * @property {[number, string][]} labels
 * @property {string} cells
 * @property {number | null} last
 * @property {Stage[]} stages
 * @property {string[]} reasons
 * @property {string | null} otherwise
 *
 * @typedef {Details & import("../../../picture/web/board.js").Surface} Puzzle
 */

/**
 * Where some right moves lead: every ply, the last of those moves, and the stage unless the game is over.
 *
 * @param {Puzzle} puzzle
 * @param {number[]} moves
 */
export function placeAfter(puzzle, moves) {
  /** @type {{steps: Step[], last?: Right, stage?: Stage}} */
  let place = { steps: [], stage: puzzle.stages[0] };
  for (const at of moves) {
    const last = place.stage?.right.find(({ line }) => line[0]?.at === at);
    // Stored moves may come from an earlier edition of the page.
    if (!last || !isFollowed(last)) return placeAfter(puzzle, []);
    place = { steps: [...place.steps, ...last.line], last, stage: puzzle.stages[last.next ?? -1] };
  }
  return place;
}

/** @param {Right} right */
export function isFollowed(right) {
  return right.next !== null || right.ending !== undefined;
}

/**
 * The solver's moves of the main line.
 *
 * @param {Puzzle} puzzle
 */
export function answerOf(puzzle) {
  const moves = [];
  for (let right = puzzle.stages[0]?.right[0]; right; right = puzzle.stages[right.next ?? -1]?.right[0]) {
    moves.push(right.line[0]?.at ?? -1);
  }
  return moves;
}

/**
 * The cells after some plies, with `+` on the moves of `stage` if one is given.
 *
 * @param {Puzzle} puzzle
 * @param {Step[]} steps
 * @param {Stage} [stage]
 */
export function cellsAfter(puzzle, steps, stage) {
  const cells = [...puzzle.cells.replaceAll("+", ".")];
  for (const [ply, { at, flips = [] }] of steps.entries()) {
    for (const index of at === null ? [] : [at, ...flips])
      cells[index] = "XO".charAt((puzzle.solver + ply) % 2);
  }
  if (!stage) return cells.join("");
  if (puzzle.otherwise !== null) return cells.join("").replaceAll(".", "+");
  const lines = [...stage.right.map(({ line }) => line), ...stage.wrong.map(([, line]) => line)];
  for (const at of [...lines.map((line) => line[0]?.at), ...(stage.open ?? [])]) {
    if (typeof at === "number") cells[at] = "+";
  }
  return cells.join("");
}
