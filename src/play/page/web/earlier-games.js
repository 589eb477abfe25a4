// The list of the games that have left the history, from which any can be brought back.

import { byId, element } from "../../../picture/web/dom.js";

const SHOWN_CHARACTERS = 120;

/**
 * @param {import("./storage.js").Storage} storage
 * @param {(game: import("./storage.js").EarlierGame) => void} onChoose
 * @returns {() => void} What brings the list up to date.
 */
export function watchEarlierGames(storage, onChoose) {
  const details = byId("earlier", HTMLDetailsElement);
  const show = () => {
    const games = storage.earlierGames;
    details.hidden = games.length === 0;
    const items = (details.open ? games : []).map((game) => {
      const when = element("small", new Date(game.time).toLocaleString());
      const button = element("button", game.text.replace(/\s+/g, " ").slice(0, SHOWN_CHARACTERS), when);
      button.type = "button";
      button.addEventListener("click", () => onChoose(game));
      return element("li", button);
    });
    byId("earlier-games", HTMLElement).replaceChildren(...items);
  };
  details.addEventListener("toggle", show);
  return show;
}
