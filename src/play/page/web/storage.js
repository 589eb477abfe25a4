// What the browser keeps. Each tab has its own history, and a new tab starts from that of the last one to change.
// A game that leaves a history, or that another tab's work would overwrite, joins the earlier games, which all share.

import { lastOfEachGame } from "./history.js";

/**
 * @typedef {import("./history.js").State} State
 * @typedef {{moves: string, graph: string, better: [number, string][]}} Review
 *
 * @typedef {object} Stored
 * @property {3} version
 * @property {string | null} revision It changes with every action, so a tab can tell whose work is stored.
 * @property {State[]} states
 * @property {number} index
 * @property {Record<string, Review>} reviews
 *
 * @typedef {Pick<State, "text" | "rules" | "seats"> & {time: number}} EarlierGame
 *
 * @typedef {object} Version2
 * @property {undefined} version
 * @property {{text: string, rules: string, game: number, line: number, ply: number | null, cause: string}[]} states
 * @property {number} index
 * @property {{seats: string[], isPaused: boolean}} settings
 */

const HISTORY = "plyscript";
const EARLIER = "plyscript-earlier";
const MOST_EARLIER_CHARACTERS = 1_500_000;
const MOST_REVIEWS = 20;

export class Storage {
  /** Whether the last attempt to store succeeded. */
  works = true;
  /** @type {Record<string, Review>} By the keys that states have for them, the oldest first. */
  reviews = {};
  /** @type {string | null} */
  #revision = null;

  load() {
    const stored = readHistory(() => sessionStorage) ?? readHistory(() => localStorage);
    this.#revision = stored?.revision ?? null;
    this.reviews = stored?.reviews ?? {};
    return { states: stored?.states ?? [], index: stored?.index ?? -1 };
  }

  /**
   * @param {State[]} states
   * @param {number} index
   */
  storeWork(states, index) {
    const theirs = readHistory(() => localStorage);
    if (theirs && !this.#isOwn(theirs)) {
      const ownTexts = new Set(states.map(({ text }) => text));
      this.keepEarlier(lastOfEachGame(theirs.states).filter(({ text }) => !ownTexts.has(text)));
    }
    this.#revision = crypto.randomUUID();
    this.#store(states, index, true);
  }

  /**
   * Looking stores nothing over another tab's work.
   *
   * @param {State[]} states
   * @param {number} index
   */
  storeView(states, index) {
    this.#store(states, index, this.#isOwn(readHistory(() => localStorage)));
  }

  /** @returns {EarlierGame[]} The newest first. */
  get earlierGames() {
    const games = read(() => localStorage, EARLIER);
    return Array.isArray(games) ? games : [];
  }

  /** @param {State[]} states */
  keepEarlier(states) {
    const worthKeeping = states.filter(({ text }) => !/^\s*(game [\w ]*)?\s*$/.test(text));
    if (worthKeeping.length === 0) return;
    let games = this.earlierGames;
    for (const { text, rules, seats } of worthKeeping) {
      // A game that has only gone on since it was kept takes the place of its beginning.
      if (games.some((game) => goesOnFrom(game.text, text))) continue;
      games = [
        { text, rules, seats, time: Date.now() },
        ...games.filter((game) => !goesOnFrom(text, game.text)),
      ];
    }
    let room = MOST_EARLIER_CHARACTERS;
    const fitting = games.filter(({ text }) => {
      const size = text.length + 100;
      const fits = size <= room;
      room -= fits ? size : 0;
      return fits;
    });
    this.#write(() => localStorage, EARLIER, fitting);
  }

  /** @param {Stored | null} stored */
  #isOwn(stored) {
    return this.#revision !== null && stored?.revision === this.#revision;
  }

  /**
   * @param {State[]} states
   * @param {number} index
   * @param {boolean} isShared Whether a new tab should start from it.
   */
  #store(states, index, isShared) {
    const used = Object.entries(this.reviews).filter(([key]) => states.some(({ review }) => review === key));
    this.reviews = Object.fromEntries(used.slice(-MOST_REVIEWS));
    /** @type {Stored} */
    const stored = { version: 3, revision: this.#revision, states, index, reviews: this.reviews };
    this.#write(() => sessionStorage, HISTORY, stored);
    if (isShared) this.#write(() => localStorage, HISTORY, stored);
  }

  /**
   * @param {() => globalThis.Storage} area Even naming it fails where the browser forbids storage.
   * @param {string} key
   * @param {unknown} value
   */
  #write(area, key, value) {
    try {
      area().setItem(key, JSON.stringify(value));
      this.works = true;
    } catch {
      this.works = false;
    }
  }
}

/**
 * @param {string} text
 * @param {string} beginning
 */
function goesOnFrom(text, beginning) {
  return `${text.trimEnd()} `
    .replaceAll("\n", " ")
    .startsWith(`${beginning.trimEnd()} `.replaceAll("\n", " "));
}

/**
 * @param {() => globalThis.Storage} area
 * @param {string} key
 */
function read(area, key) {
  try {
    return JSON.parse(area().getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {() => globalThis.Storage} area
 * @returns {Stored | null}
 */
function readHistory(area) {
  /** @type {Stored | Version2 | null} */
  const stored = read(area, HISTORY);
  if (!Array.isArray(stored?.states)) return null;
  return stored.version === undefined ? fromVersion2(stored) : stored;
}

/**
 * Version 2 had the players apart from the states, and counted the main line as line 0.
 *
 * @param {Version2} stored
 * @returns {Stored}
 */
function fromVersion2({ states, index, settings }) {
  const migrated = states.map(({ text, rules, game, line, ply, cause }, at) => ({
    text,
    rules,
    game,
    cursor: { branch: line > 0 ? line - 1 : null, ply },
    live: null,
    seats: settings.seats,
    // The computer never played on in a text that was typed, or that Undo had brought back.
    isPaused: settings.isPaused || cause === "typing" || at !== index,
    review: null,
    cause: /** @type {State["cause"]} */ (cause === "move" ? "move" : "other"),
    startsGame: cause !== "move",
  }));
  return { version: 3, revision: null, states: migrated, index, reviews: {} };
}
