// The form that chooses the game, its size and who plays.

import { byId } from "../../picture/web/viewer.js";

export class Setup {
  #variant = byId("variant", HTMLSelectElement);
  #sides = [byId("columns", HTMLInputElement), byId("rows", HTMLInputElement)];
  #seats = [byId("seat-0", HTMLSelectElement), byId("seat-1", HTMLSelectElement)];
  #rulesShown = "";
  #choiceShown = "";

  /** @param {{onNewGame: () => void, onSeatChange: () => void}} handlers */
  constructor({ onNewGame, onSeatChange }) {
    byId("setup", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      onNewGame();
    });
    this.#variant.addEventListener("change", () => this.#setSize(this.#chosen.size?.split("x") ?? []));
    for (const seat of this.#seats) seat.addEventListener("change", onSeatChange);
  }

  get seats() {
    return this.#seats.map((seat) => seat.value);
  }

  set seats(names) {
    for (const [side, seat] of this.#seats.entries()) seat.value = names[side] ?? "human";
  }

  /** While the form is left alone, this keeps options such as `anti` that only a script can give. */
  get rules() {
    return this.#choice === this.#choiceShown ? this.#rulesShown : this.#choice;
  }

  get #choice() {
    const [columns, rows] = this.#sides.map((side) => side.valueAsNumber);
    return `${this.#variant.value} ${columns === rows ? columns : `${columns}x${rows}`}`;
  }

  /**
   * Follows the board, but only to another game: a move must not undo a choice that is half made.
   *
   * @param {import("../../picture/web/viewer.js").ViewerData} film
   */
  follow(film) {
    if (film.rules === this.#rulesShown) return;
    this.#rulesShown = film.rules;
    this.#variant.value = film.variant;
    this.#setSize([film.columns, film.rows]);
    this.#choiceShown = this.#choice;
    for (const [side, name] of film.sides.entries()) {
      const letter = "XO".charAt(side);
      byId(`seat-name-${side}`, HTMLElement).textContent = name === letter ? name : `${name} (${letter})`;
    }
  }

  get #chosen() {
    return this.#variant.selectedOptions[0]?.dataset ?? {};
  }

  /** @param {(number | string)[]} size */
  #setSize(size) {
    for (const [index, side] of this.#sides.entries()) {
      side.value = String(size[index]);
      side.min = this.#chosen.least ?? "1";
    }
  }
}
