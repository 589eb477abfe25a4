// The form that chooses the game and who plays. Every choice applies at once.

import { byId } from "../../../picture/web/dom.js";

export class Setup {
  #form = byId("setup", HTMLFormElement);
  #variant = byId("variant", HTMLSelectElement);
  #sides = [byId("columns", HTMLInputElement), byId("rows", HTMLInputElement)];
  #flags = [byId("anti", HTMLInputElement), byId("exact", HTMLInputElement)];
  #line = byId("line", HTMLInputElement);
  #seats = [byId("seat-0", HTMLSelectElement), byId("seat-1", HTMLSelectElement)];
  #rulesShown = "";

  /** @param {{onRulesChange: () => void, onSeatChange: () => void}} handlers */
  constructor({ onRulesChange, onSeatChange }) {
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#variant.addEventListener("change", () => this.#fill(this.#chosen.size?.split("x") ?? [], []));
    for (const field of [this.#variant, ...this.#sides, ...this.#flags, this.#line]) {
      field.addEventListener("change", () => this.#form.reportValidity() && onRulesChange());
    }
    for (const seat of this.#seats) seat.addEventListener("change", onSeatChange);
  }

  get seats() {
    return this.#seats.map((seat) => seat.value);
  }

  set seats(names) {
    for (const [side, seat] of this.#seats.entries()) seat.value = names[side] ?? "human";
  }

  get rules() {
    if (!this.#form.checkValidity()) return this.#rulesShown;
    const [columns, rows] = this.#sides.map((side) => side.valueAsNumber);
    const line = this.#line.value ? [`line ${this.#line.valueAsNumber}`] : [];
    const flags = this.#flags.filter((flag) => flag.checked).map((flag) => flag.id);
    return [this.#variant.value, columns === rows ? columns : `${columns}x${rows}`, ...line, ...flags].join(
      " ",
    );
  }

  /**
   * Follows the board, but only to another game: a move must not undo a number that is half typed.
   *
   * @param {import("../../../picture/web/lines.js").ViewerData} film
   * @param {boolean} [always]
   */
  follow(film, always) {
    if (film.rules === this.#rulesShown && !always) return;
    this.#rulesShown = film.rules;
    this.#variant.value = film.variant;
    this.#fill([film.columns, film.rows], film.rules.split(" "));
    for (const [side, name] of film.sides.entries()) {
      const letter = "XO".charAt(side);
      byId(`seat-name-${side}`, HTMLElement).textContent = name === letter ? name : `${name} (${letter})`;
    }
  }

  get #chosen() {
    return this.#variant.selectedOptions[0]?.dataset ?? {};
  }

  /**
   * @param {(number | string)[]} size
   * @param {string[]} words Of the rules.
   */
  #fill(size, words) {
    for (const [index, side] of this.#sides.entries()) {
      side.value = String(size[index]);
      side.min = this.#chosen.least ?? "1";
    }
    for (const flag of this.#flags) flag.checked = words.includes(flag.id);
    this.#line.value = (words.includes("line") && words[words.indexOf("line") + 1]) || "";
    for (const { id, parentElement } of [...this.#flags, this.#line]) {
      parentElement?.toggleAttribute("hidden", !this.#chosen.options?.includes(id));
    }
  }
}
