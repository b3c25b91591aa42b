export type Side = "black" | "white";
export type Value = "win" | "draw" | "loss";

export interface PositionRequest {
  /** The start, by default the usual one. */
  fen?: string;
  /** Moves from the start, such as `["11-15", "23-19"]`. They are the game's history too. */
  moves?: readonly string[];
}

/** A search ends at the first of its limits. With none it has a second. */
export interface SearchRequest extends PositionRequest {
  nodes?: number;
  depth?: number;
  time_ms?: number;
  /** Aborting it ends the search, whose promise then gives what it has, marked `interrupted`. */
  signal?: AbortSignal;
}

export interface MoveRequest extends SearchRequest {
  /** From 1, for a beginner, to 8, the default. */
  level?: number;
  /** Any number above 0 repeats the choice. */
  seed?: number;
}

export interface AnalysisRequest extends SearchRequest {
  /** How many of the best moves to score. */
  multipv?: number | "all";
  /** Set out to prove each line's result. */
  solve?: boolean;
}

export interface Ending {
  /** A draw has none. */
  winner?: Side;
  reason: "no-moves" | "repetition" | "forty-moves";
  text: string;
}

/** What the rules say after the moves. Once the game is over, it has an ending and no legal move. */
export interface Position {
  fen: string;
  turn: Side;
  legal: string[];
  ending?: Ending;
}

export interface Move extends Position {
  /** Null if the game is over. */
  bestmove: string | null;
  interrupted?: true;
}

/** All is for the side to move. `result`, `at_least` and `at_most` are there only when proven. */
export interface Judgement {
  /** In `cp`, 100 is about a man. `mate` counts the moves to the end, and is negative for the loser. */
  score: { cp: number; mate?: undefined } | { mate: number; cp?: undefined };
  chances: { win: number; draw: number; loss: number };
  result?: Value;
  at_least?: Value;
  at_most?: Value;
}

export interface Line extends Judgement {
  move: string;
  /** The play expected, from that move on. */
  pv: string[];
}

export interface Analysis extends Move, Judgement {
  depth: number;
  nodes: number;
  time_ms: number;
  lines: Line[];
}

export interface StartOptions {
  /** The address of a copy of the package's `data` folder, if a bundler has left that behind. */
  data?: string | URL;
}

/** An engine in a worker of its own. It runs one search at a time, in the order asked. */
export class Kelso {
  private constructor();
  static start(options?: StartOptions): Promise<Kelso>;

  /** The legal moves, or how the game ended. No search holds it up. */
  position(request?: PositionRequest): Promise<Position>;
  position(fen: string, request?: PositionRequest): Promise<Position>;

  /** Chooses a move as in a game, with the book. */
  move(request?: MoveRequest): Promise<Move>;
  move(fen: string, request?: MoveRequest): Promise<Move>;

  /** Scores the best moves, as `kelso analyze` does. */
  analyze(request?: AnalysisRequest): Promise<Analysis>;
  analyze(fen: string, request?: AnalysisRequest): Promise<Analysis>;

  /** Ends the worker, and rejects the calls that are waiting. */
  close(): void;
}

/** Kelso refused a request, and says why. */
export class RequestError extends Error {}

/** The engine was closed, or failed, as when a file did not load. After a failure the next call starts it afresh. */
export class EngineError extends Error {}
