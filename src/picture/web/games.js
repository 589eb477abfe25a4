// An index of games, and the replay of the one that the address names. So each game has a link of its own.

import { byId, element } from "./dom.js";
import { Viewer } from "./viewer.js";

/**
 * @typedef {object} Entry It mirrors `IndexEntry`.
 * @property {string} round
 * @property {string} black
 * @property {string} white
 * @property {string} result
 * @property {number | null} winner
 * @property {string} title
 * @property {string} event
 * @property {string} date
 *
 * @typedef {Entry & {number: number}} Listed
 */

const WINNERS = ["Black won", "White won", "Drawn"];
const inNaturalOrder = new Intl.Collator("en", { numeric: true }).compare;

/** @type {Record<string, (game: Entry) => string[]>} What each filter knows a game by. */
const FILTERS = {
  "by-round": ({ round }) => [round],
  "by-player": ({ black, white }) => [black, white],
  "by-result": ({ winner }) => [WINNERS[winner ?? -1] ?? "No result"],
};

/** @param {{boards: Record<string, string>, games: (Entry & {film: string})[]}} data */
export function listGames({ boards, games }) {
  const viewer = new Viewer();
  const all = games.map((game, index) => ({ ...game, number: index + 1 }));
  // Rounds of different events have nothing to do with one another.
  if (all.every(({ event }) => event === all[0]?.event))
    all.sort((one, other) => inNaturalOrder(one.round, other.round));
  let listed = all;

  const filter = () => {
    listed = all.filter((game) =>
      Object.entries(FILTERS).every(([id, valuesOf]) => {
        const wanted = byId(id, HTMLSelectElement).value;
        return wanted === "" || valuesOf(game).includes(wanted);
      }),
    );
    showGames(listed, all);
  };
  const follow = () => {
    const game = all.find(({ number }) => location.hash === `#game-${number}`);
    byId("index", HTMLElement).hidden = game !== undefined;
    byId("replay", HTMLElement).hidden = game === undefined;
    if (!game) return;
    const film = JSON.parse(game.film);
    viewer.load({ ...film, board: boards[film.rules] });
    linkTo("earlier", listed[listed.indexOf(game) - 1]);
    linkTo("later", listed[listed.indexOf(game) + 1]);
    scrollTo(0, 0);
  };

  for (const [id, valuesOf] of Object.entries(FILTERS)) {
    const values = [...new Set(all.flatMap(valuesOf))].filter(Boolean).sort(inNaturalOrder);
    const select = byId(id, HTMLSelectElement);
    select.append(new Option("All", ""), ...values.map((value) => new Option(value, value)));
    select.parentElement?.toggleAttribute("hidden", values.length < 2);
    select.addEventListener("change", filter);
  }
  byId("title", HTMLElement).textContent = document.title;
  addEventListener("hashchange", follow);
  filter();
  follow();
}

/**
 * @param {Listed[]} listed
 * @param {Listed[]} all
 */
function showGames(listed, all) {
  const varies = (/** @type {keyof Entry} */ key) => all.some((game) => game[key] !== all[0]?.[key]);
  const columns = /** @type {const} */ ([
    "round",
    "black",
    "white",
    "result",
    "title",
    "event",
    "date",
  ]).filter((key) => (["event", "date"].includes(key) ? varies(key) : all.some((game) => game[key] !== "")));
  const headings = ["Game", ...columns.map((key) => key.charAt(0).toUpperCase() + key.slice(1))];
  const rows = listed.map((game) => {
    const link = element("a", `Game ${game.number}`);
    link.href = `#game-${game.number}`;
    const cells = columns.map((key) => {
      const cell = element("td", game[key]);
      cell.classList.toggle("winner", key === ["black", "white"][game.winner ?? -1]);
      return cell;
    });
    return element("tr", element("td", link), ...cells);
  });
  const head = element("thead", element("tr", ...headings.map((heading) => element("th", heading))));
  byId("games", HTMLTableElement).replaceChildren(head, element("tbody", ...rows));
  byId("count", HTMLElement).textContent = `Showing ${listed.length} of ${all.length}.`;
}

/**
 * @param {string} id
 * @param {Listed | undefined} game
 */
function linkTo(id, game) {
  const link = byId(id, HTMLAnchorElement);
  if (game) link.href = `#game-${game.number}`;
  else link.removeAttribute("href");
}
