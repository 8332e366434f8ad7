// The data that the Rust side writes into the page. A place is a cell's position in reading order, from 0.

/** A label, and a look: `blank`, `solid`, `wild`, `amount` or the name of a hue. */
export type Tile = [label: string, look: string];
export type Variable = [name: string, text: string, place: number | null];
/** Plain text, or a class and a text. */
export type Piece = string | [string, string];

export interface Replay {
  about: About;
  frames: Frame[];
}

export interface About {
  name: string;
  listing: Piece[][];
  looks: { tiles: Tile[]; kinds: { name: string; text: string; tiles: Tile[] }[] };
  variables: Variable[];
  /** The flags that narrowed the trace. */
  narrowed: string;
  leftOut: string | null;
  failure: { message: string; report: string; line: number | null } | null;
}

export interface Board {
  rows: number;
  cols: number;
  /** Positions in `looks.tiles`; null for a board too large to draw. */
  values: number[] | null;
}

export interface Frame {
  step: number;
  kind: string;
  line: number | null;
  lastLine?: number;
  /** Positions in `variables`. */
  names: number[];
  /** Positions in `names` of those that this step set. */
  set?: number[];
  loops?: [keyword: string, line: number, pass: string][];
  pick?: Pick;
  printed?: string;
  note?: string;
  /** The whole board, where `changes` would not lead to it. */
  board?: Board;
  /** Pairs: a place, as its distance from the one before, and its new value. */
  changes?: number[];
  /** Pairs: a place likewise, and the distance to the place that its piece came from. */
  moves?: number[];
  turn?: Turn;
  /** The places in a list that the step gave a name to. */
  cells?: number[];
}

/** The edges of what turned, after the turn, counted in cells from the top left corner. */
export interface Turn {
  quarters: number;
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export interface Pick {
  verdict: string;
  names: string[];
  keys: [text: string, role: "decided" | "tied" | "not needed"][];
  best: Entrant[];
}

export interface Entrant {
  names: string[];
  keys: string[];
  lostOn: number | null;
  cells: number[];
}
