// The text is the whole state of the game. The server judges it, and adds each move to it.

import { byId, Viewer } from "../../picture/web/viewer.js";
import { Editor } from "./editor.js";
import { watchBoard } from "./picking.js";
import { ask } from "./server.js";
import { Setup } from "./setup.js";

const COMPUTER_DELAY_MS = 500;
const TYPING_DELAY_MS = 150;

const stage = byId("stage", HTMLElement);
const message = byId("message", HTMLElement);
const pauseButton = byId("pause", HTMLButtonElement);
const undoButton = byId("undo", HTMLButtonElement);
const passButton = byId("pass", HTMLButtonElement);
const gameNumber = byId("game", HTMLInputElement);

const viewer = new Viewer();
const editor = new Editor(() => reread(TYPING_DELAY_MS));
const setup = new Setup({ onNewGame: startGame, onSeatChange: () => setPaused(false) });
const prepareBoard = watchBoard(viewer, playMove);

/** @type {import("./server.js").Answer | null} */
let shown = null;
/** @type {{controller: AbortController, isComputerMove: boolean} | null} */
let pending = null;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let computerTimer;
let isPaused = false;

/**
 * Replaces any question that is still unanswered.
 *
 * @param {import("./server.js").Action} [action]
 * @param {number} [delay]
 */
async function update(action, delay = 0) {
  pending?.controller.abort();
  const controller = new AbortController();
  pending = { controller, isComputerMove: action?.kind === "proceed" };
  refresh();
  if (delay > 0) await new Promise((resolve) => setTimeout(resolve, delay));
  const game = gameNumber.validity.valid ? gameNumber.valueAsNumber || 1 : 1;
  const answer = await ask({ text: editor.text, game, rules: setup.rules, action }, controller.signal).catch(
    (/** @type {Error} */ error) => error,
  );
  if (controller.signal.aborted) return;
  pending = null;
  if (answer instanceof Error) {
    setPaused(true);
    showRefusal(answer.message);
  } else {
    present(answer, action?.kind === "move" && answer.text === null);
  }
}

/**
 * @param {import("./server.js").Answer} answer
 * @param {boolean} keepsPly
 */
function present(answer, keepsPly) {
  if (answer.text !== null) editor.replace(answer.text, shown?.format !== "script" || shown.games > 1);
  shown = answer;
  editor.format = answer.format ?? "script";
  editor.mark(answer.faults);
  byId("games", HTMLElement).hidden = answer.games < 2;
  byId("game-count", HTMLElement).textContent = String(answer.games);
  gameNumber.value = String(answer.game);
  if (answer.film) {
    viewer.load(answer.film, keepsPly ? viewer.ply : Infinity);
    setup.follow(answer.film);
    prepareBoard();
  }
  refresh();
  const fault = answer.isPlayable ? undefined : answer.faults.at(-1);
  const refusal = answer.notice ?? (fault && `${fault.message}. Mend the script to play on.`);
  if (refusal) showRefusal(refusal);
}

/** @param {string} text */
function showRefusal(text) {
  message.textContent = text;
  message.classList.add("refusal");
}

/** Who acts in the position on the board. A forced pass needs no human. */
function nextToAct() {
  const { frame } = viewer;
  if (!shown?.isPlayable || !frame || frame.turn === null) return null;
  return setup.seats[frame.turn] === "human" && frame.cells.includes("+") ? "human" : "computer";
}

/** Brings the controls up to date, and starts the computer's delay afresh if it is its turn. */
function refresh() {
  const isComputerNext = nextToAct() === "computer" && viewer.ply === viewer.lastPly;
  stage.setAttribute("aria-busy", String(pending !== null));
  stage.classList.toggle("open", nextToAct() === "human");
  pauseButton.textContent = isPaused && isComputerNext ? "Continue" : "Pause";
  pauseButton.disabled = !isComputerNext;
  undoButton.disabled = !shown?.isPlayable || viewer.lastPly === 0;
  passButton.hidden = viewer.film?.variant !== "renju";
  passButton.disabled = nextToAct() !== "human";
  clearTimeout(computerTimer);
  if (isComputerNext && !isPaused && !pending) {
    const seed = Math.floor(Math.random() * 2 ** 32);
    computerTimer = setTimeout(
      () => update({ kind: "proceed", seats: setup.seats, seed }),
      COMPUTER_DELAY_MS,
    );
  }
}

/** @param {boolean} paused */
function setPaused(paused) {
  isPaused = paused;
  if (pending?.isComputerMove) {
    pending.controller.abort();
    pending = null;
  }
  refresh();
}

/** @param {string} written */
function playMove(written) {
  if (pending || nextToAct() !== "human") return;
  isPaused = false;
  update({ kind: "move", ply: viewer.ply, written });
}

function startGame() {
  editor.replace(`game ${setup.rules}\n`, true);
  isPaused = false;
  update();
}

/**
 * The computer waits, so that it never writes in a text that someone is working on.
 *
 * @param {number} delay
 */
function reread(delay) {
  isPaused = true;
  update(undefined, delay);
}

viewer.onShow = () => {
  message.classList.remove("refusal");
  refresh();
};
gameNumber.addEventListener("change", () => reread(0));
pauseButton.addEventListener("click", () => setPaused(!isPaused));
passButton.addEventListener("click", () => playMove("pass"));
undoButton.addEventListener("click", () => {
  isPaused = !setup.seats.includes("human");
  update({ kind: "undo", seats: setup.seats });
});
const fullScreenButton = byId("full-screen", HTMLButtonElement);
fullScreenButton.hidden = !document.fullscreenEnabled;
fullScreenButton.addEventListener("click", () => stage.requestFullscreen());

window.addEventListener("pagehide", () => {
  sessionStorage.setItem("text", editor.text);
  sessionStorage.setItem("seats", setup.seats.join());
});
setup.seats = sessionStorage.getItem("seats")?.split(",") ?? setup.seats;
const beforeReload = sessionStorage.getItem("text");
if (beforeReload) editor.enter(beforeReload);
else startGame();
