// The study board's routes, which docs/reference/studies.md describes.

import { get, post, stream } from "../../assets/request.js";

/** @import { Color } from "../../widgets/assets/geometry.js" */
/** @import { TreeData } from "../../widgets/assets/tree.js" */

/**
 * @typedef {object} StudyFields
 * @property {string} id
 * @property {number} version
 * @property {string} [token] only when it has just been made
 * @property {boolean} [yours] when it has just been asked for
 * @property {string} [at] the node to which an edit leads
 * @property {Color} [solver] if it is a problem
 * @property {Record<string, string>} tags
 * @property {string} pdn
 */

/** @typedef {TreeData & StudyFields} Study */
/** @typedef {{pdn?: string, game?: string, collection?: string, number?: number}} Source */
/** @typedef {"play" | "promote" | "delete" | "mark" | "comment" | "introduce" | "tags" | "replace"} Action */
/** @typedef {{action: Action, at?: string, text?: string, tags?: Record<string, string>}} Edit */
/** @typedef {{name?: string, ballot?: number}} Opening */
/** @typedef {Opening & {move: string, value: number, checked: boolean}} BookMove */
/** @typedef {{pieces: number, reason: string, cost: string, command: string}} Advice larger tables that would help */
/** @typedef {{book: Opening & {moves: BookMove[]}, tables: {move: string, result: string}[], advice?: Advice}} Facts */
/** @typedef {{state?: "holds" | "likely" | "open" | "doubtful" | "failed" | "solved", text?: string, tree: TreeData}} Attempt */
/** @typedef {{number: number, title: string, about: string, fault?: string, unreadable?: boolean, ply?: number, move?: string}} Listing */
/** @typedef {{bytes: Blob, encoding: string}} Text */
/** @typedef {{id: string, games: number, matches: number, list: Listing[]}} GameList */
/** @typedef {{games: number, black_wins: number, white_wins: number, draws: number}} Tally */
/** @typedef {Tally & {moves: (Tally & {move: string})[], list: Listing[]}} Played */

/** For work that takes as long as it takes: a large file, or a long move time. */
const patient = () => ({ signal: new AbortController().signal });

/** @param {string} token */
const bearing = (token) => ({ headers: { Authorization: `Bearer ${token}` } });

/** @type {(source: Source, listed: boolean) => Promise<Study>} */
export const createStudy = (source, listed) => post(`/api/studies${listed ? "" : "?draft"}`, source);

/** @type {(id: string) => Promise<Study>} */
export const getStudy = (id) => get(`/api/studies/${id}`);

/** @type {(study: Study, token: string, edit: Edit) => Promise<Study>} */
export const editStudy = ({ id, version }, token, edit) => post(`/api/studies/${id}/edit`, { version, ...edit }, bearing(token));

/** @type {(study: Study, token: string) => Promise<Study>} */
export const writeSolution = ({ id }, token) => post(`/api/studies/${id}/solve`, {}, { ...bearing(token), ...patient() });

/** @type {(study: Study, token: string, signal: AbortSignal) => AsyncGenerator<{done: number, moves: number, study?: Study}>} */
export const review = ({ id }, token, signal) => stream(`/api/studies/${id}/review`, signal, { method: "POST", ...bearing(token) });

/** @type {(study: Study, moves: string[]) => Promise<Attempt>} */
export const attempt = ({ id }, moves) => post(`/api/studies/${id}/attempt`, { moves: moves.join(" ") }, patient());

/** @type {(study: Study, moves: string[]) => Promise<Attempt & {state: "holds" | "doubtful" | "failed"}>} */
export const retry = ({ id }, moves) => post(`/api/studies/${id}/retry`, { moves: moves.join(" ") }, patient());

/** @type {(study: Study, at: string) => Promise<Facts>} */
export const getFacts = ({ id }, at) => get(`/api/studies/${id}/facts?at=${at}`);

/** @type {(text: Text) => Promise<GameList>} */
export const upload = ({ bytes, encoding }) => post(`/api/collections?encoding=${encoding}`, bytes, patient());

/** @type {(id: string, search: string, skip: number) => Promise<GameList>} */
export const listGames = (id, search, skip) => get(`/api/collections/${id}?${new URLSearchParams({ search, skip: String(skip) })}`);

/** @type {(id: string, fen: string, skip: number) => Promise<Played>} */
export const explore = (id, fen, skip) => get(`/api/collections/${id}/explore?${new URLSearchParams({ fen, skip: String(skip) })}`);

/** @type {(fen: string) => Promise<{fen: string}>} */
export const checkPosition = (fen) => get(`/api/position?${new URLSearchParams({ fen })}`);
