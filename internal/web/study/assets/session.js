import { notify } from "../../assets/notices.js";
import { RequestError, explain } from "../../assets/request.js";
import * as api from "./api.js";
import { rememberStudy } from "./memory.js";

/** @import { Edit, Source, Study } from "./api.js" */
/** @typedef {{pdn: string, at: string}} Snapshot */
/** @typedef {{at?: string, opened?: boolean}} Arrival where to look, if not where the page is; whether it is another study */

const UNDO_STEPS = 200;

/** The edits after which a node's ID may name another node. */
const REARRANGING = ["promote", "delete", "replace"];

/** @type {Study} */
const NO_STUDY = { id: "", version: 0, title: "", about: "", tags: {}, pdn: "", start: { id: "0", fen: "" }, moves: [] };

/** The study on show, its address, and the changes to it, which go to the server one at a time. */
export class Session {
  study = NO_STUDY;
  /** @type {Snapshot[]} */
  #undone = [];
  /** @type {Snapshot[]} */
  #done = [];
  /** The text that is being typed, whose changes are undone as one. */
  #typing = "";
  #own = false;
  /** Stands in for the cookie, in a browser that keeps none. */
  #token = "";
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Grows whenever the IDs of nodes lose their meaning. */
  #arrangement = 0;
  #onStudy;
  #mayLeave;

  /**
   * @param {(arrival: Arrival) => void} onStudy called when the study has changed, or an edit has failed
   * @param {() => Promise<boolean>} mayLeave asked before another study is opened
   */
  constructor(onStudy, mayLeave) {
    this.#onStudy = onStudy;
    this.#mayLeave = mayLeave;
  }

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** Resolves when every change so far has been answered. */
  settled() {
    return this.#queue;
  }

  /**
   * Shows another study. Like create, it resolves to false if the user stays with this one.
   * @param {string} id
   * @param {string} at
   */
  open(id, at) {
    return this.#leave(async () => this.#begin(await api.getStudy(id), at));
  }

  /**
   * Makes a study and shows it. Back returns to the one before.
   * @param {Source} source
   * @param {{at?: string, revealed?: boolean, listed?: boolean}} [options] whether a problem shows
   *   its answer, and whether the study is among the user's own before it has been changed
   */
  create(source, { at = "0", revealed = false, listed = false } = {}) {
    return this.#leave(async () => {
      const study = await api.createStudy(source, listed);
      rememberStudy(study.id, { revealed });
      this.#begin(study, at);
    });
  }

  /** Shows no study, when the address names none. */
  close() {
    this.study = NO_STUDY;
  }

  /**
   * Resolves to whether the edit was made. If it was not, the user has been told.
   * @param {Edit} edit
   * @param {{stay?: boolean}} [options] stay keeps the page at the node that it shows
   */
  edit(edit, { stay = false } = {}) {
    const arrangement = this.#arrangement;
    return this.#change(async () => {
      if (arrangement !== this.#arrangement) throw new RequestError("the moves have just changed: try again", 0);
      const study = await api.editStudy(this.study, this.#token, edit);
      const typing = edit.action === "comment" || edit.action === "introduce" ? `${edit.action} ${edit.at}` : "";
      if (REARRANGING.includes(edit.action)) this.#arrangement++;
      this.#advance(study, edit.at ?? "0", typing);
      this.#onStudy({ at: stay ? undefined : study.at });
    });
  }

  /** @param {string} at the node on show */
  undo(at) {
    return this.#restore(at, true);
  }

  /** @param {string} at the node on show */
  redo(at) {
    return this.#restore(at, false);
  }

  /** Resolves to whether the moves are now a solution. Someone else's study is copied only if they were not. */
  async writeSolution() {
    if (!this.#own && this.study.moves.length > 0) {
      const refusal = await api.writeSolution(this.study, "").catch((error) => error);
      if (refusal.status !== 403) return true;
    }
    return this.#change(async () => {
      this.#advance(await api.writeSolution(this.study, this.#token), "0");
      this.#onStudy({ at: "0" });
    });
  }

  /**
   * Reviews the main line. Other edits go on meanwhile.
   * @param {AbortSignal} signal
   * @param {(share: number) => void} onProgress
   */
  async review(signal, onProgress) {
    if (!(await this.#change(async () => {}))) return;
    for await (const { done, moves, study } of api.review(this.study, this.#token, signal)) {
      onProgress(done / moves);
      if (!study) continue;
      await this.#inTurn(async () => {
        if (study.id !== this.study.id || study.version <= this.study.version) return;
        this.#advance(study, "0");
        this.#arrangement++;
        this.#onStudy({});
      });
    }
  }

  /**
   * @param {string} at
   * @param {boolean} backward
   */
  #restore(at, backward) {
    return this.#change(async () => {
      const [from, to] = backward ? [this.#done, this.#undone] : [this.#undone, this.#done];
      const snapshot = from.at(-1);
      if (!snapshot) return;
      const study = await api.editStudy(this.study, this.#token, { action: "replace", text: snapshot.pdn });
      from.pop();
      to.push({ pdn: this.study.pdn, at });
      [this.study, this.#typing] = [study, ""];
      this.#arrangement++;
      this.#onStudy({ at: snapshot.at });
    });
  }

  /** @param {() => Promise<void>} opening */
  async #leave(opening) {
    if (!(await this.#mayLeave())) return false;
    await this.#inTurn(opening);
    return true;
  }

  /**
   * @param {Study} study
   * @param {string} at
   */
  #begin(study, at) {
    const address = `/studies/${study.id}`;
    if (location.pathname !== address) history[this.study.id ? "pushState" : "replaceState"](null, "", address);
    this.study = study;
    [this.#own, this.#token] = [Boolean(study.token || study.yours), study.token ?? ""];
    [this.#done, this.#undone, this.#typing] = [[], [], ""];
    this.#arrangement++;
    this.#onStudy({ at, opened: true });
  }

  /**
   * @param {Study} study as an edit has left it
   * @param {string} at where the edit was made
   * @param {string} [typing]
   */
  #advance(study, at, typing = "") {
    if (study.pdn !== this.study.pdn) {
      if (!typing || typing !== this.#typing) this.#done = [...this.#done, { pdn: this.study.pdn, at }].slice(-UNDO_STEPS);
      [this.#undone, this.#typing] = [[], typing];
      rememberStudy(study.id, { revealed: true });
    }
    this.study = study;
  }

  /**
   * Runs a change to the study, or to a new copy if it is someone else's.
   * @param {() => Promise<void>} job
   */
  #change(job) {
    return this.#inTurn(async () => {
      try {
        if (!this.#own) await this.#copy();
        await job();
        return true;
      } catch (error) {
        notify(explain(error));
        if (error instanceof RequestError && error.status === 409) await this.#catchUp();
        this.#onStudy({});
        return false;
      }
    });
  }

  async #copy() {
    this.study = await api.createStudy({ pdn: this.study.pdn }, true);
    [this.#own, this.#token] = [true, this.study.token ?? ""];
    rememberStudy(this.study.id, { revealed: true });
    history.pushState(null, "", `/studies/${this.study.id}${location.hash}`);
    notify("This is now your own copy, at a new address. The study that you opened is unchanged.");
  }

  /** Takes up what another window has done. Undo would take that away unseen, so it starts afresh. */
  async #catchUp() {
    this.study = await api.getStudy(this.study.id).catch(() => this.study);
    [this.#done, this.#undone, this.#typing] = [[], [], ""];
    this.#arrangement++;
  }

  /**
   * @template T
   * @param {() => Promise<T>} job
   */
  #inTurn(job) {
    const result = this.#queue.then(job);
    this.#queue = result.catch(() => {}); // the caller hears of it
    return result;
  }
}
