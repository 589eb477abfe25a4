// The moves, with each branch under the move that it replaces. The whole list is one tab stop.

import { byId, element } from "./dom.js";

/** @typedef {import("./lines.js").Line} Line */

export class MoveList {
  #list = byId("moves", HTMLElement);
  #onChoose;

  /** @param {(line: Line, ply: number) => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
    this.#list.addEventListener("keydown", (event) => {
      const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!by) return;
      const buttons = [...this.#list.querySelectorAll("button")];
      const focused = /** @type {HTMLButtonElement} */ (event.target);
      buttons[buttons.indexOf(focused) + by]?.click();
      event.preventDefault();
    });
  }

  /**
   * @param {Line} main
   * @param {boolean} lacksBranches
   */
  load(main, lacksBranches) {
    this.#list.replaceChildren(...this.#items(main));
    if (lacksBranches) this.#list.append(this.#aside("The game has more branches than this page shows."));
  }

  /**
   * @param {Line} line
   * @param {number} ply
   */
  mark(line, ply) {
    const hadFocus = this.#list.contains(document.activeElement);
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#list.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    const current = this.#list.querySelector(`[data-place="${line.branch} ${ply}"]`);
    current?.setAttribute("aria-current", "step");
    const stop = current ?? this.#list.querySelector("button");
    if (!(stop instanceof HTMLElement)) return;
    stop.tabIndex = 0;
    if (hadFocus) stop.focus({ preventScroll: true });
    // scrollIntoView would also move the page, and on a phone take the board out of sight.
    this.#list.scrollTop = stop.offsetTop - this.#list.clientHeight / 2;
  }

  /**
   * @param {Line} line
   * @returns {HTMLElement[]}
   */
  #items(line) {
    const items = [];
    const forks = Map.groupBy(line.branches, (branch) => branch.fork);
    // As in a diagram, a pass takes no number.
    let number = 0;
    for (const [ply, { played, mark, by, note }] of line.path.entries()) {
      number += played === null || played === "pass" ? 0 : 1;
      if (ply <= line.fork) continue;
      const label = [element("small", played === "pass" ? "" : String(number)), `${played}${mark ?? ""}`];
      const item = element("li", this.#button(line, ply, label));
      item.className = note === null ? `by-${by}` : `by-${by} noted`;
      if (note !== null) item.title = note;
      items.push(item, ...(forks.get(ply - 1) ?? []).map((branch) => this.#branch(branch)));
    }
    return [...items, ...(forks.get(line.path.length - 1) ?? []).map((branch) => this.#branch(branch))];
  }

  /** @param {Line} line */
  #branch(line) {
    const heading = line.title ?? line.path[line.fork]?.note;
    const list = element("ol", ...this.#items(line));
    if (heading) list.prepend(this.#aside(this.#button(line, line.fork, [heading])));
    const item = this.#aside(list);
    item.classList.add("branch");
    return item;
  }

  /** @param {string | Node} content */
  #aside(content) {
    const item = element("li", content);
    item.className = "wide";
    return item;
  }

  /**
   * @param {Line} line
   * @param {number} ply
   * @param {(string | Node)[]} label
   */
  #button(line, ply, label) {
    const button = element("button", ...label);
    button.tabIndex = -1;
    button.dataset.place = `${line.branch} ${ply}`;
    button.addEventListener("click", () => this.#onChoose(line, ply));
    return button;
  }
}
