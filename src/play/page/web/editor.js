// The game as text, with its lines numbered, its faults marked and each claim's state beside it.

import { byId, element } from "../../../picture/web/dom.js";

/**
 * @typedef {import("./server.js").Fault} Fault
 * @typedef {Pick<import("./server.js").Answer, "faults" | "claims" | "faultyGames">} Findings
 */

/** @type {Record<string, string>} */
const EXTENSIONS = { script: "game", transcript: "txt" };

/** A line with several claims shows the first of these that any has. */
const STATES = {
  fails: "✗ false",
  undecided: "? undecided",
  searching: "… being searched",
  elsewhere: "○ left until their game is in view",
  skipped: "– skipped",
  known: "! known to fail",
  holds: "✓ true",
};

/** @type {Findings} */
const NO_FINDINGS = { faults: [], claims: [], faultyGames: [] };
/** How many games with faults, and how many solutions, get a button. */
const MOST_BUTTONS = 12;
/** A longer text is opened as a file of its length would be. */
const LONGEST_PASTE = 256 * 1024;

export class Editor {
  #format = "script";
  /** @type {number[]} Where each game starts. */
  #starts = [];
  /** Whether the person has moved the caret since the board last followed it. */
  #hasCaretMoved = false;
  #number = byId("game", HTMLInputElement);
  #rules = byId("read-as", HTMLInputElement);
  #handlers;

  #area = byId("text", HTMLTextAreaElement);
  #frame = byId("editor", HTMLElement);
  #marks = byId("marks", HTMLElement);

  /**
   * @param {object} handlers
   * @param {(isTyping: boolean) => void} handlers.onEdit
   * @param {(by: number) => void} handlers.onHistory
   * @param {(text: string) => void} handlers.onLongText
   * @param {(game: number) => void} handlers.onGame
   * @param {(rules: string | null) => void} handlers.onRules
   * @param {(place: [number | null, number]) => void} handlers.onSolution
   */
  constructor(handlers) {
    this.#handlers = handlers;
    const { onEdit, onHistory, onLongText, onGame, onRules } = handlers;
    // A browser would take a minute to lay out a year of games, only for the server to refuse them.
    this.#area.addEventListener("beforeinput", (event) => {
      const added = event.data ?? event.dataTransfer?.getData("text/plain") ?? "";
      if (added.length <= LONGEST_PASTE) return;
      event.preventDefault();
      onLongText(added);
    });
    this.#number.addEventListener("change", () =>
      onGame(Math.max(Math.floor(this.#number.valueAsNumber) || 1, 1)),
    );
    this.#rules.addEventListener("change", () => onRules(this.#rules.value.trim() || null));
    this.#area.addEventListener("click", () => this.#followCaret());
    this.#area.addEventListener(
      "keyup",
      ({ key }) => /^(Arrow|Page|Home|End)/.test(key) && this.#followCaret(),
    );
    this.#area.addEventListener("input", (event) => {
      this.mark(NO_FINDINGS);
      this.#hasCaretMoved = true;
      this.#starts = [];
      const { inputType = "", data = "" } = event instanceof InputEvent ? event : {};
      onEdit(/^(insert(Composition)?Text|deleteContent)/.test(inputType) && (data?.length ?? 0) < 2);
    });
    // The browser's own history knows nothing of the moves, and would garble the text.
    this.#area.addEventListener("beforeinput", (event) => {
      if (!event.inputType.startsWith("history")) return;
      event.preventDefault();
      if (document.activeElement === this.#area) onHistory(event.inputType === "historyUndo" ? -1 : 1);
    });
    byId("download", HTMLButtonElement).addEventListener("click", () => this.#download());
  }

  get text() {
    return this.#area.value;
  }

  /** The caret goes to the end of what has changed. */
  set text(text) {
    const old = this.text;
    this.#area.value = text;
    if (this.text === old) return;
    let common = 0;
    while (common < old.length && old.at(-1 - common) === this.text.at(-1 - common)) common++;
    const caret = this.text.length - common;
    if (document.activeElement === this.#area) this.#area.setSelectionRange(caret, caret);
    this.mark(NO_FINDINGS);
    this.#scrollTo(this.text.slice(0, caret).split("\n").length);
  }

  /**
   * Shows what the server has made of the text.
   *
   * @param {import("./server.js").Answer} answer
   * @param {string | null} rules What the person has chosen to read it as.
   * @param {boolean} isTyping The text must not then scroll away from the caret.
   */
  describe(answer, rules, isTyping) {
    const { film, format, game, starts, faults } = answer;
    const hasTurned = starts.length > 1 && game !== this.#number.valueAsNumber;
    [this.#format, this.#starts] = [format ?? "script", starts];
    byId("format", HTMLElement).textContent = this.#format;
    this.#rules.parentElement?.toggleAttribute("hidden", format === "script");
    Object.assign(this.#rules, { value: rules ?? "", placeholder: film?.rules ?? "reversi" });
    byId("games", HTMLElement).hidden = starts.length < 2;
    byId("game-count", HTMLElement).textContent = String(starts.length);
    this.#number.value = String(game);
    this.mark(answer);
    const isAtWork = document.activeElement === this.#area;
    if (faults[0] && !(isTyping && isAtWork)) this.#scrollTo(faults[0].line);
    else if (hasTurned && !isAtWork) this.#scrollTo(this.text.slice(0, starts[game - 1]).split("\n").length);
    if (this.#hasCaretMoved) queueMicrotask(() => this.#followCaret());
  }

  #followCaret() {
    this.#hasCaretMoved = this.#starts.length === 0;
    const game = Math.max(this.#starts.findLastIndex((start) => start <= this.#area.selectionStart) + 1, 1);
    if (this.#starts.length > 1 && game !== this.#number.valueAsNumber) this.#handlers.onGame(game);
  }

  /** @param {Findings} findings */
  mark({ faults, claims, faultyGames }) {
    const slips = faults.flatMap(({ slips }) => slips.map(([start, end]) => ({ code: "slip", start, end })));
    const sorted = [...faults, ...slips].sort((one, other) => one.start - other.start);
    const byLine = Map.groupBy(claims, ({ line }) => line);
    let start = 0;
    const rows = new DocumentFragment();
    for (const [index, text] of this.text.split("\n").entries()) {
      const row = markedLine(text, start, sorted);
      const own = byLine.get(index + 1) ?? [];
      const [state, words] =
        Object.entries(STATES).find(([name]) => own.some((it) => it.state === name)) ?? [];
      if (state) Object.assign(row.dataset, { state, sign: words?.charAt(0) });
      rows.append(row);
      start += text.length + 1;
    }
    this.#marks.replaceChildren(rows);
    const counts = Object.entries(STATES).flatMap(([name, words]) => {
      const count = claims.filter(({ state }) => state === name).length;
      return count > 0 ? [words.replace(" ", ` ${count} `)] : [];
    });
    const summary = byId("claims", HTMLElement);
    summary.textContent = counts.length > 0 ? `Claims: ${counts.join(", ")}` : "";
    summary.classList.toggle(
      "busy",
      claims.some(({ state }) => state === "searching"),
    );
    byId("faults", HTMLElement).replaceChildren(...faults.map((fault) => this.#listed(fault)));
    this.#offerGamesAndSolutions(this.#starts.length > 1 ? faultyGames : [], claims);
  }

  /**
   * @param {number[]} faultyGames
   * @param {Findings["claims"]} claims
   */
  #offerGamesAndSolutions(faultyGames, claims) {
    const { onGame, onSolution } = this.#handlers;
    showButtons(
      "faulty-games",
      "Games with faults:",
      faultyGames.map((number) => [number, () => onGame(number)]),
    );
    const solved = claims.filter(
      (claim, index) =>
        claim.solved && claims.findIndex((other) => `${other.solved}` === `${claim.solved}`) === index,
    );
    showButtons(
      "solutions",
      "Show the solution at line",
      solved.map(({ line, solved }) => [line, () => solved && onSolution(solved)]),
    );
  }

  /** @param {Fault} fault */
  #listed({ code, line, message, help, start, end }) {
    const advice = help.map((text) => element("small", text));
    const button = element("button", element("b", `Line ${line}: `), message, ...advice);
    button.className = code === "undecided" ? "undecided" : "";
    button.addEventListener("click", () => {
      this.#area.setSelectionRange(start, end);
      this.#area.focus({ preventScroll: true });
      this.#scrollTo(line);
      this.#frame.scrollIntoView({ block: "nearest" });
    });
    return element("li", button);
  }

  /** @param {number} line */
  #scrollTo(line) {
    const row = this.#marks.children[line - 1];
    const target = row?.querySelector("mark") ?? row;
    if (target instanceof HTMLElement)
      this.#frame.scrollTop = target.offsetTop - this.#frame.clientHeight / 2;
  }

  #download() {
    const link = element("a");
    link.href = URL.createObjectURL(new Blob([this.text], { type: "application/octet-stream" }));
    link.download = `plyscript.${EXTENSIONS[this.#format] ?? this.#format}`;
    link.click();
    URL.revokeObjectURL(link.href);
  }
}

/**
 * @param {string} text
 * @param {number} offset Where the line starts in the whole text.
 * @param {Pick<Fault, "code" | "start" | "end">[]} faults In order.
 */
function markedLine(text, offset, faults) {
  const row = element("div");
  let done = 0;
  for (const { code, start, end } of faults) {
    const [from, to] = [Math.max(start - offset, 0), Math.min(end - offset, text.length)];
    if (from < done || from > text.length || end < offset || (end === offset && start < end)) continue;
    const mark = element("mark", text.slice(from, to));
    mark.className = ["undecided", "slip"].includes(code) ? code : "";
    row.append(text.slice(done, from), mark);
    done = to;
  }
  row.append(text.slice(done));
  return row;
}

/**
 * @param {string} id
 * @param {string} label
 * @param {[number, () => void][]} choices
 */
function showButtons(id, label, choices) {
  const buttons = choices.slice(0, MOST_BUTTONS).map(([number, onClick]) => {
    const button = element("button", String(number));
    button.addEventListener("click", onClick);
    return button;
  });
  const more = choices.length > buttons.length ? `and ${choices.length - buttons.length} more` : "";
  byId(id, HTMLElement).replaceChildren(...(buttons.length > 0 ? [label, ...buttons, more] : []));
}
