// Joins the page's parts, and says who moves next.

import { byId } from "../../../picture/web/dom.js";
import { continuation } from "../../../picture/web/lines.js";
import { watchBoard } from "../../../picture/web/picking.js";
import { Viewer } from "../../../picture/web/viewer.js";
import { Analyst } from "./analyst.js";
import { Editor } from "./editor.js";
import { History } from "./history.js";
import { openFile } from "./server.js";
import { Session } from "./session.js";
import { Setup } from "./setup.js";

const COMPUTER_DELAY_MS = 500;
const TYPING_DELAY_MS = 150;
/** Keys that follow one another this soon are undone together. */
const TYPING_RUN_MS = 1000;

const stage = byId("stage", HTMLElement);
const button = (/** @type {string} */ id) => byId(id, HTMLButtonElement);

const history = new History();
const { settings } = history;
const viewer = new Viewer();
const editor = new Editor({ onEdit: edited, onHistory: travel });
const setup = new Setup({ onRulesChange: rulesChanged, onSeatChange: () => setPaused(false) });
const session = new Session({ history, editor, setup, viewer });
const analyst = new Analyst(viewer, () => session.subject, tell);

/** @type {ReturnType<typeof setTimeout> | undefined} */
let computerTimer;
let lastKeyTime = -Infinity;

/** The side to move in view, if the game can go on from there. */
function turn() {
  return session.shown?.isPlayable ? (viewer.frame?.turn ?? null) : null;
}

/** A forced pass needs no human. */
function isComputerNext() {
  const side = turn();
  return (
    side !== null && viewer.isAtEnd && (setup.seats[side] !== "human" || !viewer.frame?.cells.includes("+"))
  );
}

/** The user may move for the computer too, whenever that is not about to. */
function userSide() {
  return (isComputerNext() && !settings.isPaused) || !viewer.frame?.cells.includes("+") ? null : turn();
}

/** Brings the controls up to date, and starts the computer's delay afresh if it is its turn. */
function refresh() {
  stage.setAttribute("aria-busy", String(session.isBusy));
  stage.classList.toggle("open", userSide() !== null);
  button("pause").textContent = settings.isPaused ? "Continue" : "Pause";
  button("pause").hidden = !isComputerNext() || (!settings.isPaused && setup.seats.includes("human"));
  button("pass").hidden = viewer.film?.variant !== "renju";
  for (const id of ["pass", "hint", "resign"]) button(id).disabled = userSide() === null;
  button("review").disabled = !session.shown?.isPlayable || viewer.film?.frames.length === 1;
  button("undo").disabled = !history.canGo(-1) && !isSteppedBack();
  button("redo").disabled = !history.canGo(1);
  clearTimeout(computerTimer);
  if (session.isBusy) {
    analyst.forget();
  } else if (isComputerNext() && !settings.isPaused) {
    const seed = Math.floor(Math.random() * 2 ** 32);
    computerTimer = setTimeout(
      () => session.act({ kind: "proceed", seats: setup.seats, seed }),
      COMPUTER_DELAY_MS,
    );
  }
}

/**
 * @param {string} message
 * @param {boolean} [isBusy]
 */
function tell(message, isBusy) {
  Object.assign(byId("status", HTMLElement), { textContent: message, className: isBusy ? "busy" : "" });
}

/** What the board alone would leave unsaid. */
function situation() {
  const [sides, path] = [viewer.film?.sides ?? [], viewer.line?.path ?? []];
  const before = path[viewer.ply - 1];
  if (!history.isStored) return "This browser does not store the game. Download it before you leave.";
  if (isComputerNext() && settings.isPaused) return `Paused. Continue, or move for ${sides[turn() ?? 0]}.`;
  if (before?.played !== "pass" || viewer.frame?.turn === null) return "";
  const wasForced = !path[viewer.ply - 2]?.cells.includes("+");
  return `${sides[before.by ?? 0]} ${wasForced ? "had no move and " : ""}passed.`;
}

/** @param {boolean} isPaused */
function setPaused(isPaused) {
  Object.assign(settings, { isPaused, seats: setup.seats });
  history.store();
  session.cancelComputer();
  tell(situation());
  refresh();
}

/**
 * A move that is already written from here is a step forward. Any other leaves the rest as a branch.
 *
 * @param {string} name
 * @param {string} [written]
 */
function play(name, written = name) {
  const { line, ply } = viewer;
  const known = session.shown && line && continuation(line, ply, name);
  if (known) return viewer.show(ply + 1, known);
  if (session.isBusy || userSide() === null || !line) return;
  let fork = ply;
  for (let branch = line; branch.parent; branch = branch.parent) fork = branch.fork;
  const moves = line.path.slice(fork + 1, ply + 1).map((frame) => frame.played);
  session.act({ kind: "move", ply: fork, written: [moves.join(" "), written].filter(Boolean).join("\n") });
}

/** @param {number} index */
function pick(index) {
  const [name = "", film] = [viewer.board.squares[index]?.dataset.name, viewer.film];
  play(name, film?.discsFall ? String((index % film.columns) + 1) : name);
}

function startGame() {
  const wasBlank = /^game .*\n$/.test(editor.text) && !editor.text.includes(";");
  session.startGame(
    setup.rules,
    () => wasBlank || !history.canGo(-1) || tell("New game. Undo brings back the last one."),
  );
}

/** A record that could not be read may only have lacked its rules. */
function rulesChanged() {
  if (editor.format === "script" || session.shown?.isPlayable) return startGame();
  history.amend({ rules: setup.rules });
  session.reread();
}

/** @param {boolean} isTyping */
function edited(isTyping) {
  const joinsLast =
    isTyping && history.current?.cause === "typing" && Date.now() - lastKeyTime < TYPING_RUN_MS;
  lastKeyTime = isTyping ? Date.now() : -Infinity;
  history.add({ ...session.subject, text: editor.text, line: 0, ply: null, cause: "typing" }, joinsLast);
  session.reread(TYPING_DELAY_MS);
}

/** @param {number} by */
function travel(by) {
  if (!history.canGo(by)) return;
  history.go(by);
  session.reread();
}

function isSteppedBack() {
  return session.shown !== null && !viewer.isAtEnd && viewer.ply > 0;
}

/** In the middle of a game it takes back the move in view, and leaves the later ones as they are. */
function undo() {
  if (isSteppedBack()) viewer.step(-1);
  else travel(-1);
}

/** @param {File} file */
async function open(file) {
  const { text, notice } = await openFile(file).catch((error) => ({ text: null, notice: error.message }));
  byId("opened", HTMLElement).textContent = notice && `${file.name}: ${notice}`;
  if (text === null) return;
  editor.text = text;
  history.add({ ...session.subject, text: editor.text, game: 1, line: 0, ply: null, cause: "typing" }, false);
  session.reread();
}

session.onChange = refresh;
session.onRefusal = (textContent) => {
  Object.assign(byId("message", HTMLElement), { textContent, className: "refusal" });
  tell(situation());
};
viewer.onShow = () => {
  if (!viewer.isAtEnd) session.cancelComputer();
  if (!session.isBusy) history.amend({ line: viewer.line?.index, ply: viewer.isAtEnd ? null : viewer.ply });
  tell(situation());
  analyst.follow(userSide() !== null);
  refresh();
};
watchBoard(viewer.board, {
  side: userSide,
  onPick: pick,
  onPreview: (name) => tell(`Tap ${name} again to play it.`),
});

const fileInput = byId("file", HTMLInputElement);
const clicks = {
  undo,
  redo: () => travel(1),
  new: startGame,
  open: () => fileInput.click(),
  pause: () => setPaused(!settings.isPaused),
  pass: () => play("pass"),
  resign: () => play("", `${"XO".charAt(userSide() ?? 0)} resigns`),
  "full-screen": () => (document.fullscreenElement ? document.exitFullscreen() : stage.requestFullscreen()),
};
for (const [id, onClick] of Object.entries(clicks)) button(id).addEventListener("click", onClick);
button("full-screen").hidden = !document.fullscreenEnabled;
fileInput.addEventListener("change", () => {
  for (const file of fileInput.files ?? []) open(file);
  fileInput.value = "";
});
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) travel(1);
  else if (event.target instanceof HTMLTextAreaElement) travel(-1);
  else undo();
});

setup.seats = settings.seats;
if (history.current) session.reread();
else startGame();
