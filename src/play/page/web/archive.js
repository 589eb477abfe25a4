// An opened archive: the list of its games, and the replies from the position on the board. The server holds it.

import { byId, element } from "../../../picture/web/dom.js";
import { showReplies } from "../../../picture/web/replies.js";
import { browse, Channel, openFiles } from "./server.js";

/**
 * @typedef {import("./server.js").ArchiveAnswer} ArchiveAnswer
 * @typedef {import("./server.js").ArchiveQuestion} ArchiveQuestion
 */

const POLL_MS = 200;
const TYPING_DELAY_MS = 150;
const STEPPING_DELAY_MS = 150;

export class Archive {
  /** @type {File[]} They are kept so that they can be read in another way. */
  #files = [];
  /** @type {string | null} */
  #id = null;
  /** Whether its game should go on the board, if it turns out to have only one. */
  #isNew = false;
  #opening = new Channel();
  #channels = { list: new Channel(), game: new Channel(), replies: new Channel() };

  #list = byId("archive-games", HTMLElement);
  #search = byId("search", HTMLInputElement);
  #encoding = byId("encoding", HTMLInputElement);
  #rules = byId("archive-rules", HTMLInputElement);
  #progress = byId("progress", HTMLProgressElement);
  #parts;

  /**
   * @param {object} parts
   * @param {import("./session.js").Session} parts.session
   * @param {import("../../../picture/web/viewer.js").Viewer} parts.viewer
   * @param {(name: string) => void} parts.onReply
   */
  constructor(parts) {
    this.#parts = parts;
    const input = byId("file", HTMLInputElement);
    byId("open", HTMLElement).addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      this.open([...(input.files ?? [])]);
      input.value = "";
    });
    for (const field of [this.#encoding, this.#rules])
      field.addEventListener("change", () =>
        this.open(this.#files, { encoding: contentOf(this.#encoding), rules: contentOf(this.#rules) }),
      );
    this.#search.addEventListener("input", () => this.#askForRows(0, TYPING_DELAY_MS));
    byId("more-games", HTMLElement).addEventListener("click", () =>
      this.#askForRows(this.#list.children.length),
    );
    byId("close-archive", HTMLElement).addEventListener("click", () => this.#show(null));
    // A tab's own entry in the browser's history lasts through a reload, and so may the server's archive.
    const { archive = null, name = "" } = history.state ?? {};
    this.#show(archive, name);
  }

  /** Counts the replies from the position that has come into view. */
  follow() {
    const { session, viewer, onReply } = this.#parts;
    const table = byId("replies", HTMLTableElement);
    const remark = byId("replies-remark", HTMLElement);
    table.inert = true;
    const take = (/** @type {ArchiveAnswer} */ { replies, notices }) => {
      showReplies(table, replies, onReply);
      table.inert = false;
      const none = "No game of the archive reaches this position.";
      remark.textContent =
        notices[0] ?? (replies.length > 0 ? "Results are for the side that moves first." : none);
    };
    const next = viewer.line?.path[viewer.ply + 1]?.played ?? null;
    const question = { subject: session.subject, moves: session.movesInView, next };
    this.#ask("replies", { kind: "replies", ...question }, take, STEPPING_DELAY_MS);
  }

  /**
   * @param {File[]} files
   * @param {{encoding: string | null, rules: string | null}} [reading]
   */
  open(files, reading = { encoding: null, rules: null }) {
    if (files.length === 0) return;
    const name = files.map((file) => file.name).join(", ");
    const opened = byId("opened", HTMLElement);
    Object.assign(opened, { textContent: `Opening ${name}…`, className: "busy" });
    const take = (/** @type {ArchiveAnswer | Error} */ answer) => {
      const { archive, text, notices } =
        answer instanceof Error ? { archive: null, text: null, notices: [answer.message] } : answer;
      Object.assign(opened, {
        textContent: notices.map((notice) => `${name}: ${notice}`).join(),
        className: "",
      });
      if (text !== null) this.#parts.session.open({ text, rules: reading.rules });
      // A text that goes to the editor leaves an open archive alone, unless it is that archive read in another way.
      if (archive === null && (text === null || files !== this.#files)) return;
      [this.#files, this.#isNew] = [files, true];
      [this.#encoding.value, this.#rules.value, this.#search.value] = [
        reading.encoding ?? "",
        reading.rules ?? "",
        "",
      ];
      this.#show(archive, name);
    };
    this.#opening.run((signal) => openFiles(files, reading, signal), take);
  }

  /**
   * @param {string | null} archive
   * @param {string} [name]
   */
  #show(archive, name = "") {
    this.#id = archive;
    history.replaceState({ archive, name }, "");
    for (const channel of Object.values(this.#channels)) channel.cancel();
    for (const id of ["archive", "replies-card"]) byId(id, HTMLElement).hidden = archive === null;
    byId("archive-name", HTMLElement).textContent = name;
    byId("reading", HTMLElement).hidden = this.#files.length === 0;
    this.#list.replaceChildren();
    this.#progress.hidden = false;
    this.#progress.removeAttribute("value");
    this.#askForRows(0);
    if (this.#parts.session.shown) this.follow();
  }

  /**
   * @param {number} from
   * @param {number} [delay]
   */
  #askForRows(from, delay) {
    const take = (/** @type {ArchiveAnswer} */ { listing, notices }) => {
      if (!listing) return;
      const { rows, matching, games, faulty, isDone, progress } = listing;
      this.#showRows(rows, from);
      byId("more-games", HTMLElement).hidden = this.#list.children.length >= matching;
      byId("archive-count", HTMLElement).textContent = countText(matching, games, faulty, isDone);
      this.#tell(notices);
      this.#progress.hidden = isDone;
      if (progress === null) this.#progress.removeAttribute("value");
      else this.#progress.value = progress;
      if (!isDone) this.#askForRows(from, POLL_MS);
      else if (this.#isNew && games === 1) this.#choose(0);
      this.#isNew &&= !isDone;
    };
    this.#ask("list", { kind: "list", search: this.#search.value, from }, take, delay);
  }

  /**
   * Rows that are there already stay, so that a click does not miss while the archive is being read.
   *
   * @param {import("./server.js").GameRow[]} rows
   * @param {number} from
   */
  #showRows(rows, from) {
    const shown = [...this.#list.querySelectorAll("li")].slice(from);
    const firstNew = rows.findIndex((row, at) => shown[at]?.value !== row.index + 1);
    const kept = firstNew < 0 ? rows.length : firstNew;
    for (const item of shown.slice(kept)) item.remove();
    this.#list.append(...rows.slice(kept).map((row) => this.#item(row)));
  }

  /** @param {import("./server.js").GameRow} row */
  #item({ index, black, white, title, event, date, result, fault }) {
    const players = black || white ? `${black || "?"} v ${white || "?"}` : "";
    const name = [title, players].filter(Boolean).join(": ") || `Game ${index + 1}`;
    const occasion = element("small", [event, date].filter(Boolean).join(", "));
    const button = element("button", element("b", result), name, occasion, element("small", fault));
    button.type = "button";
    button.classList.toggle("faulty", fault !== "");
    button.addEventListener("click", () => {
      this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
      button.ariaCurrent = "true";
      this.#choose(index);
    });
    return Object.assign(element("li", button), { value: index + 1 });
  }

  /** @param {number} index */
  #choose(index) {
    this.#ask("game", { kind: "game", index }, ({ text, notices }) => {
      byId("opened", HTMLElement).textContent = notices.join();
      if (text === null) return;
      this.#parts.session.open({ text, rules: contentOf(this.#rules) });
      byId("board", HTMLElement).scrollIntoView({ block: "nearest" });
    });
  }

  /** @param {string[]} notices */
  #tell(notices) {
    byId("archive-notices", HTMLElement).replaceChildren(...notices.map((notice) => element("p", notice)));
  }

  /**
   * @param {"list" | "game" | "replies"} channel
   * @param {ArchiveQuestion} question
   * @param {(answer: ArchiveAnswer) => void} take
   * @param {number} [delay]
   */
  #ask(channel, question, take, delay) {
    const archive = this.#id;
    if (archive === null) return;
    const answered = (/** @type {ArchiveAnswer | Error} */ answer) => {
      if (answer instanceof Error) return this.#tell([answer.message]);
      if (answer.archive !== null) return take(answer);
      byId("opened", HTMLElement).textContent = `${history.state?.name}: ${answer.notices[0]}`;
      this.#show(null);
    };
    this.#channels[channel].run((signal) => browse({ ...question, archive }, signal), answered, delay);
  }
}

/**
 * @param {number} matching
 * @param {number} games
 * @param {number} faulty
 * @param {boolean} isDone
 */
function countText(matching, games, faulty, isDone) {
  const [some, all, wrong] = [matching, games, faulty].map((count) => count.toLocaleString("en"));
  const counted = `${matching < games ? `${some} of ` : ""}${all} ${games === 1 ? "game" : "games"}`;
  return `${counted}${isDone ? "" : " so far"}${faulty > 0 ? `; ${wrong} with a fault` : ""}`;
}

/** @param {HTMLInputElement} field */
function contentOf(field) {
  return field.value.trim() || null;
}
