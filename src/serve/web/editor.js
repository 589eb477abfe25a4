// The game as text, with its faults marked.

import { byId, element } from "../../picture/web/viewer.js";

/** @typedef {import("./server.js").Fault} Fault */

/** @type {Record<string, string>} */
const EXTENSIONS = { script: "game", transcript: "txt" };

export class Editor {
  format = "script";

  #area = byId("text", HTMLTextAreaElement);
  #marks = byId("marks", HTMLElement);
  #restore = byId("restore", HTMLButtonElement);
  /** Whether some of the text is the user's own writing. */
  #isEdited = false;
  #putAside = "";
  #onEdit;

  /** @param {() => void} onEdit */
  constructor(onEdit) {
    this.#onEdit = onEdit;
    this.#area.addEventListener("input", () => this.#edited());
    this.#restore.addEventListener("click", () => {
      // They change places, so that this too can be taken back.
      const restored = this.#putAside;
      this.#putAside = this.text;
      this.enter(restored);
    });
    byId("download", HTMLButtonElement).addEventListener("click", () => this.#download());
  }

  get text() {
    return this.#area.value;
  }

  /** @param {string} text Treated as if the user had typed it. */
  enter(text) {
    this.#area.value = text;
    this.#edited();
  }

  #edited() {
    this.#isEdited = true;
    this.mark([]);
    this.#onEdit();
  }

  /**
   * @param {string} text
   * @param {boolean} dropsOld Whether `text` leaves out some of what it replaces.
   */
  replace(text, dropsOld) {
    if (dropsOld && this.#isEdited) {
      this.#putAside = this.text;
      this.#restore.hidden = false;
      this.#isEdited = false;
    }
    this.#area.value = text;
    this.mark([]);
    const frame = byId("editor", HTMLElement);
    frame.scrollTop = frame.scrollHeight;
  }

  /** @param {Fault[]} faults */
  mark(faults) {
    const parts = [];
    let done = 0;
    for (const { start, end } of faults.toSorted((one, other) => one.start - other.start)) {
      if (start < done) continue;
      parts.push(this.text.slice(done, start), element("mark", this.text.slice(start, end)));
      done = end;
    }
    this.#marks.replaceChildren(...parts, `${this.text.slice(done)}\n`);
    byId("faults", HTMLElement).replaceChildren(...faults.map((fault) => this.#listed(fault)));
  }

  /** @param {Fault} fault */
  #listed({ line, message, help, start, end }) {
    const advice = help.map((text) => element("small", text));
    const button = element("button", element("b", `Line ${line}: `), message, ...advice);
    button.addEventListener("click", () => {
      this.#area.setSelectionRange(start, end);
      this.#area.focus();
    });
    return element("li", button);
  }

  #download() {
    const link = element("a");
    link.href = URL.createObjectURL(new Blob([this.text], { type: "application/octet-stream" }));
    link.download = `plyscript.${EXTENSIONS[this.format] ?? this.format}`;
    link.click();
    URL.revokeObjectURL(link.href);
  }
}
