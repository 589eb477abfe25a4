// A game's main line and its branches. The data comes ready made from viewer.rs.

/**
 * @typedef {object} Frame
 * @property {string} cells
 * @property {string | null} played
 * @property {number | null} by
 * @property {number | null} last
 * @property {number[]} winningLine
 * @property {number[]} [fouls]
 * @property {[number, string][]} [labels]
 * @property {number | null} turn
 * @property {number[]} counts
 * @property {string} message
 * @property {string | null} mark
 * @property {string | null} note
 *
 * @typedef {object} Film
 * @property {string} rules
 * @property {string} board
 * @property {(string | null)[]} players
 * @property {string[]} headings
 * @property {string | null} result
 * @property {boolean} hasScore
 * @property {Frame[]} frames
 * @property {{number: number, title: string | null, parent: number, ply: number, frames: Frame[]}[]} branches
 * @property {boolean} lacksBranches
 * @property {string | null} graph
 *
 * @typedef {Film & import("./board.js").Surface} ViewerData
 *
 * @typedef {object} Line
 * @property {number | null} branch Its number in the game. The main line has none.
 * @property {string | null} title
 * @property {Line | null} parent
 * @property {number} fork The last ply that it shares with its parent.
 * @property {Frame[]} path From the start of the game.
 * @property {Line[]} branches
 */

/** @param {ViewerData} film */
export function linesOf(film) {
  /** @type {Line[]} */
  const lines = [{ branch: null, title: null, parent: null, fork: 0, path: film.frames, branches: [] }];
  for (const { number, title, parent: parentIndex, ply, frames } of film.branches) {
    const parent = lines[parentIndex] ?? null;
    const path = [...(parent?.path.slice(0, ply) ?? []), ...frames];
    const line = { branch: number, title, parent, fork: ply, path, branches: [] };
    parent?.branches.push(line);
    lines.push(line);
  }
  return lines;
}

/**
 * The line that a ply of this one was written in.
 *
 * @param {Line} line
 * @param {number} ply
 * @returns {Line}
 */
export function ownerOf(line, ply) {
  return line.parent && ply <= line.fork ? ownerOf(line.parent, ply) : line;
}

/**
 * The line, from here, whose next move this is.
 *
 * @param {Line} line
 * @param {number} ply
 * @param {string} name
 * @returns {Line | undefined}
 */
export function continuation(line, ply, name) {
  if (line.path[ply + 1]?.played === name) return line;
  const branches = line.branches.filter((branch) => branch.fork === ply);
  return branches.map((branch) => continuation(branch, ply, name)).find(Boolean);
}

/**
 * The number that a score sheet has reached after so many plies. A pass takes none.
 *
 * @param {Line} line
 * @param {number} ply
 */
export function moveNumber(line, ply) {
  return line.path.slice(1, ply + 1).filter(({ played }) => played !== "pass").length;
}
