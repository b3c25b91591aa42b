import { RequestError } from "../../assets/request.js";
import * as api from "./api.js";
import { keep, recall } from "./memory.js";

/** @import { GameList, Text } from "./api.js" */
/** @import { Session } from "./session.js" */

/**
 * @typedef {object} Loaded
 * @property {string} id empty when there is no collection
 * @property {string} name
 * @property {number} games
 * @property {Record<number, string>} studies the study made of each game that has been opened
 */

const KEY = "kelso-collection";

/** @returns {Loaded} */
const nothing = () => ({ id: "", name: "", games: 0, studies: {} });

/** The file of games that this tab has loaded. */
export class Collection {
  loaded = recall("sessionStorage", KEY, nothing());
  /** @type {Text | undefined} lost on reload, when only the server has it */
  #file;
  #session;
  #onChange;

  /**
   * @param {Session} session
   * @param {() => void} onChange
   */
  constructor(session, onChange) {
    this.#session = session;
    this.#onChange = onChange;
  }

  /** The number of the game on show, or 0 if it is not from the collection. */
  get number() {
    return Number(Object.entries(this.loaded.studies).find(([, id]) => id === this.#session.study.id)?.[0] ?? 0);
  }

  /**
   * @param {Text} file
   * @param {string} name
   * @param {GameList} list the server's answer to the file
   */
  take(file, name, { id, games }) {
    this.#file = file;
    this.#set({ id, name, games, studies: id === this.loaded.id ? this.loaded.studies : {} });
  }

  clear() {
    this.#file = undefined;
    this.#set(nothing());
  }

  /**
   * Opens a game as a study. A second time it is the same study, with what was added to it.
   * @param {number} number
   * @param {string} [at]
   */
  async open(number, at = "0") {
    const known = this.loaded.studies[number];
    if (known) return this.#session.open(known, at);
    if (!(await this.#ask((collection) => this.#session.create({ collection, number }, { at })))) return false;
    this.#set({ ...this.loaded, studies: { ...this.loaded.studies, [number]: this.#session.study.id } });
    return true;
  }

  /**
   * @param {string} search
   * @param {number} skip
   */
  list(search, skip) {
    return this.#ask((id) => api.listGames(id, search, skip));
  }

  /**
   * @param {string} fen
   * @param {number} skip
   */
  explore(fen, skip) {
    return this.#ask((id) => api.explore(id, fen, skip));
  }

  /**
   * The server forgets files that are not in use, and is then sent this one again.
   * @template T
   * @param {(id: string) => Promise<T>} question
   */
  async #ask(question) {
    try {
      return await question(this.loaded.id);
    } catch (error) {
      if (!(error instanceof RequestError) || error.status !== 404) throw error;
      if (this.#file) return question((await api.upload(this.#file)).id);
      this.clear();
      throw error;
    }
  }

  /** @param {Loaded} loaded */
  #set(loaded) {
    this.loaded = loaded;
    keep("sessionStorage", KEY, loaded);
    this.#onChange();
  }
}
