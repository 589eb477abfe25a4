// The game as text, with its lines numbered, its faults marked and each claim's state beside it.

import { byId, element } from "../../../picture/web/dom.js";

/**
 * @typedef {import("./server.js").Fault} Fault
 * @typedef {Pick<import("./server.js").Answer, "faults" | "claims">} Findings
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

export class Editor {
  format = "script";

  #area = byId("text", HTMLTextAreaElement);
  #frame = byId("editor", HTMLElement);
  #marks = byId("marks", HTMLElement);

  /**
   * @param {object} handlers
   * @param {(isTyping: boolean) => void} handlers.onEdit
   * @param {(by: number) => void} handlers.onHistory
   */
  constructor({ onEdit, onHistory }) {
    this.#area.addEventListener("input", (event) => {
      this.mark({ faults: [], claims: [] });
      const { inputType = "", data = "" } = event instanceof InputEvent ? event : {};
      onEdit(/^(insert(Composition)?Text|deleteContent)/.test(inputType) && (data?.length ?? 0) < 2);
    });
    // The browser's own history knows nothing of the moves, and would garble the text.
    this.#area.addEventListener("beforeinput", (event) => {
      if (!event.inputType.startsWith("history")) return;
      event.preventDefault();
      onHistory(event.inputType === "historyUndo" ? -1 : 1);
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
    this.mark({ faults: [], claims: [] });
    this.#scrollTo(this.text.slice(0, caret).split("\n").length);
  }

  /** @param {Findings} findings */
  mark({ faults, claims }) {
    const sorted = faults.toSorted((one, other) => one.start - other.start);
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
    link.download = `plyscript.${EXTENSIONS[this.format] ?? this.format}`;
    link.click();
    URL.revokeObjectURL(link.href);
  }
}

/**
 * @param {string} text
 * @param {number} offset Where the line starts in the whole text.
 * @param {Fault[]} faults In order.
 */
function markedLine(text, offset, faults) {
  const row = element("div");
  let done = 0;
  for (const { code, start, end } of faults) {
    const [from, to] = [Math.max(start - offset, 0), Math.min(end - offset, text.length)];
    if (from < done || from > text.length || end < offset || (end === offset && start < end)) continue;
    const mark = element("mark", text.slice(from, to));
    mark.className = code === "undecided" ? "undecided" : "";
    row.append(text.slice(done, from), mark);
    done = to;
  }
  row.append(text.slice(done));
  return row;
}
