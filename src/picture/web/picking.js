// Choosing a square, by pointer or by keyboard.

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** A finger covers a smaller square than this, so its first tap only shows the move. */
const FINGER_PX = 32;

/**
 * @param {import("./board.js").Board} board
 * @param {object} player
 * @param {() => number | null} player.side Who would be moving, if anyone may.
 * @param {(index: number) => void} player.onPick
 * @param {(name: string) => void} player.onPreview
 */
export function watchBoard(board, { side, onPick, onPreview }) {
  /** @param {Event} event */
  const squareOf = ({ target }) =>
    board.squares.findIndex((square) => target instanceof Node && square.contains(target));
  /** @param {number} cursor The one square that Tab reaches. */
  const setCursor = (cursor) => {
    for (const [index, square] of board.squares.entries()) {
      square.setAttribute("role", "button");
      square.setAttribute("tabindex", index === cursor ? "0" : "-1");
    }
  };
  let isTouch = false;
  /** @type {{square: SVGGElement, shape: string} | null} */
  let preview = null;
  /** @param {SVGGElement} square */
  const showPreview = (square) => {
    if (preview?.square.matches(".preview")) preview.square.children[1]?.setAttribute("href", preview.shape);
    preview?.square.classList.remove("preview");
    preview = { square, shape: square.children[1]?.getAttribute("href") ?? "" };
    square.classList.add("preview");
    square.children[1]?.setAttribute("href", `#piece-${"XO".charAt(side() ?? 0)}`);
    onPreview(square.dataset.name ?? "");
  };

  board.frame.addEventListener("renewed", () => setCursor(0));
  board.frame.addEventListener("pointerdown", (event) => {
    isTouch = event.pointerType === "touch";
  });
  board.frame.addEventListener("click", (event) => {
    const index = board.landing(squareOf(event));
    const square = board.squares[index];
    if (!square || squareOf(event) < 0) return;
    const isSmall = (square.firstElementChild?.getBoundingClientRect().width ?? 0) < FINGER_PX;
    const mayPlay = side() !== null && square.dataset.cell === "+";
    if (isTouch && isSmall && mayPlay && !square.matches(".preview")) showPreview(square);
    else onPick(index);
  });
  // With nothing in focus after a click, the arrow keys still step through the game.
  board.frame.addEventListener("mousedown", (event) => {
    event.preventDefault();
    const focused = document.activeElement;
    if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.blur();
  });
  board.frame.addEventListener("keydown", (event) => {
    const [index, direction, surface] = [squareOf(event), DIRECTIONS[event.key], board.surface];
    if (index < 0 || !surface || event.altKey || event.ctrlKey || event.metaKey) return;
    const { columns, rows } = surface;
    if (direction) {
      const row = within(Math.floor(index / columns) + direction[0], rows);
      const next = row * columns + within((index % columns) + direction[1], columns);
      setCursor(next);
      board.squares[next]?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      onPick(board.landing(index));
    } else {
      return;
    }
    event.preventDefault();
  });
}

/**
 * @param {number} index
 * @param {number} count
 */
function within(index, count) {
  return Math.max(0, Math.min(index, count - 1));
}
