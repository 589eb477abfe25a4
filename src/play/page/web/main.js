// Joins the page's parts, and keeps the controls up to date.

import { byId } from "../../../picture/web/dom.js";
import { watchBoard } from "../../../picture/web/picking.js";
import { Viewer } from "../../../picture/web/viewer.js";
import { Analyst } from "./analyst.js";
import { Archive } from "./archive.js";
import { Arranger } from "./arranger.js";
import { Computer } from "./computer.js";
import { watchEarlierGames } from "./earlier-games.js";
import { Editor } from "./editor.js";
import { AT_THE_END, FRESH, History } from "./history.js";
import { Mover } from "./mover.js";
import { Session } from "./session.js";
import { Setup } from "./setup.js";
import { Storage } from "./storage.js";

const TYPING_DELAY_MS = 150;
/** Keys that follow one another this soon are undone together. */
const TYPING_RUN_MS = 1000;

const stage = byId("stage", HTMLElement);
const button = (/** @type {string} */ id) => byId(id, HTMLButtonElement);
const storage = new Storage();
const history = new History(storage);
const viewer = new Viewer();
/** @type {Editor} */
const editor = new Editor({
  onEdit: edited,
  onHistory: travel,
  onLongText: (text) => archive.open([new File([text], "pasted text")]),
  onGame: (game) => session.turnTo(game),
  onRules: readAs,
  onSolution: (place) => analyst.showSolution(place),
});
const setup = new Setup({ onRulesChange: startGame, onSeatChange: changeSeats });
const session = new Session({ history, storage, editor, setup, viewer });
const computer = new Computer({ history, session, viewer });
const mover = new Mover({ history, session, computer, viewer, tell });
const analyst = new Analyst({ session, viewer, tell });
const archive = new Archive({ session, viewer, onReply: (name) => mover.study(name) });
const arranger = new Arranger(viewer, history, {
  onStart: () => {
    session.cancelComputer();
    analyst.forget();
    tell("");
    refresh();
  },
  onDone: (text) => session.startGame({ text, isPaused: true }, false, () => {}),
});
const showEarlierGames = watchEarlierGames(storage, ({ text, rules, seats }) =>
  session.open({ text, rules, seats }),
);
let lastKey = { time: -Infinity, deletes: false };

function refresh() {
  const { resigner, side } = mover;
  const offersToGoOn = history.current.isPaused || computer.isWaiting;
  stage.ariaBusy = String(session.isBusy);
  stage.classList.toggle("open", side !== null);
  button("pause").textContent = offersToGoOn ? "Continue" : "Pause";
  button("pause").disabled = !computer.isToMove && (offersToGoOn || history.current.seats.includes("human"));
  button("pass").disabled = side === null || viewer.film?.variant !== "renju";
  button("hint").disabled = side === null;
  button("resign").textContent = resigner === null ? "Resign" : `${viewer.film?.sides[resigner]} resigns`;
  button("resign").disabled = resigner === null;
  button("review").disabled = !session.shown?.isPlayable || viewer.film?.frames.length === 1;
  button("arrange").disabled = session.shown === null;
  button("undo").disabled = !history.canGo(-1) && !session.isActing;
  button("redo").disabled = !history.canGo(1);
  if (session.isBusy) analyst.forget();
  computer.schedule(!session.isBusy && !session.isCutOff && !arranger.isActive);
  showEarlierGames();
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
  if (!storage.works) return "This browser does not store the game. Download it before you leave.";
  if (computer.isWaiting && mover.side !== null) return `Paused. Continue, or move for ${sides[mover.side]}.`;
  if (before?.played !== "pass" || viewer.frame?.turn === null) return "";
  const wasForced = !path[viewer.ply - 2]?.cells.includes("+");
  return `${sides[before.by ?? 0]} ${wasForced ? "had no move and " : ""}passed.`;
}

/** Whether the game is new, and at most the computer has moved in it. Choosing its rules and players is one action. */
function isUntouched() {
  return history.current.cause === "new" && (session.shown?.film?.frames.length ?? 3) <= 2;
}

function startGame() {
  const start = { text: `game ${setup.rules}\n`, seats: setup.seats };
  session.startGame({ ...start, cause: "new" }, isUntouched(), () => {
    if (history.canGo(-1)) tell("New game. Undo brings back the last one.");
  });
}

function changeSeats() {
  const live = viewer.isAtEnd ? (viewer.line?.branch ?? null) : history.current.live;
  history.add({ seats: setup.seats, isPaused: false, live }, isUntouched());
  session.cancelComputer();
  viewer.onShow();
}

/** @param {string | null} rules */
function readAs(rules) {
  history.add({ rules, cursor: AT_THE_END, isPaused: true });
  session.reread();
}

/** @param {boolean} isByKey It is not, for a paste or a cut. */
function edited(isByKey) {
  const { text, cause, game, rules, review } = history.current;
  // A key may also replace a whole selection, and a run of typing ends where deleting begins.
  const growth = editor.text.length - text.length;
  const isTyping = isByKey && Math.abs(growth) <= 2;
  // A browser may tell of one change several times, once for each of its lines.
  if (editor.text === text) return session.reread(TYPING_DELAY_MS);
  const goesOnTyping = isTyping && cause === "typing";
  const isSameRun = Date.now() - lastKey.time < TYPING_RUN_MS && lastKey.deletes === growth < 0;
  const joinsLast = goesOnTyping && isSameRun && !history.canGo(1);
  lastKey = { time: isTyping ? Date.now() : -Infinity, deletes: growth < 0 };
  // The rules that were chosen for a text hold while it is mended, but never for another that takes its place.
  const isMended =
    isTyping ||
    (text !== "" && editor.text.startsWith(text)) ||
    (Math.abs(growth) < text.length / 4 && isByKey);
  const kept = isMended ? { game, rules, review } : {};
  const edit = { text: editor.text, isPaused: true, startsGame: !goesOnTyping };
  history.add({ ...FRESH, ...kept, ...edit, cause: isTyping ? "typing" : "other" }, joinsLast);
  session.reread(TYPING_DELAY_MS);
}

/** @param {number} by An action that is still on its way is the one that Undo takes back. */
function travel(by) {
  if (!(session.isActing && by < 0)) history.go(by);
  session.reread();
}

session.onChange = refresh;
session.onRefusal = (textContent) => {
  Object.assign(byId("message", HTMLElement), { textContent, className: "refusal" });
  tell(situation());
};
viewer.onShow = () => {
  if (arranger.goesOnIn(history.current)) return;
  computer.follow();
  const cursor = { branch: viewer.line?.branch ?? null, ply: viewer.isAtEnd ? null : viewer.ply };
  if (!session.isReading && session.shown) history.look({ cursor });
  tell(situation());
  analyst.follow(mover.side !== null);
  archive.follow();
  refresh();
};
watchBoard(viewer.board, {
  side: () => mover.side,
  onPick: (index) => (arranger.isActive ? arranger.pick(index) : mover.pick(index)),
  onPreview: (name) => tell(`Tap ${name} again to play it.`),
});

const clicks = {
  undo: () => travel(-1),
  redo: () => travel(1),
  new: startGame,
  pause: () => {
    if (button("pause").textContent === "Pause") computer.pause();
    else computer.resume();
    viewer.onShow();
  },
  pass: () => mover.pass(),
  resign: () => mover.resign(),
  "full-screen": () => (document.fullscreenElement ? document.exitFullscreen() : stage.requestFullscreen()),
};
for (const [id, onClick] of Object.entries(clicks)) button(id).addEventListener("click", onClick);
button("full-screen").disabled = !document.fullscreenEnabled;

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isInField = event.target instanceof Element && event.target.matches("input:not([type=checkbox])");
  if (!(event.ctrlKey || event.metaKey) || event.altKey || isInField || !["z", "y"].includes(key)) return;
  event.preventDefault();
  const by = key === "y" || event.shiftKey ? 1 : -1;
  if (arranger.isActive) return;
  if (history.canGo(by) || (by < 0 && session.isActing)) travel(by);
});
// A number field that has the focus would take the wheel, and change unseen as the page scrolls.
for (const field of document.querySelectorAll('input[type="number"]')) {
  field.addEventListener("wheel", () => field instanceof HTMLElement && field.blur(), { passive: true });
}

// Under the buttons the graph would be out of sight.
byId("graph-card", HTMLElement).append(byId("graph", HTMLElement));

if (history.isEmpty) history.add({ text: `game ${setup.rules}\n`, cause: "new", startsGame: true });
session.reread();
