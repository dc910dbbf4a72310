/** Rows and columns count from 0, and wrap. */
export type Place = [row: number, col: number];

/** You are owner 0. The others are numbered in the order in which you meet them. */
export type Owned = [row: number, col: number, owner: number];

/** `n` is row - 1, `s` row + 1, `w` col - 1 and `e` col + 1. */
export type Direction = "n" | "s" | "w" | "e";

/** Moves your ant on this square. `takeTurn` returns a list of these. */
export type Order = [row: number, col: number, direction: Direction];

/** The same in every view of a game. Radii are squared, and include their edge. */
export type Settings = {
  /** Milliseconds of CPU time for loading and turn 0. */
  loadtime: number;
  /** Milliseconds of CPU time for each later turn. */
  turntime: number;
  rows: number;
  cols: number;
  /** The last turn that can be played. */
  turns: number;
  viewradius2: number;
  attackradius2: number;
  spawnradius2: number;
  /** A signed 64-bit integer, the same for every player. It is text because JSON would round it. */
  player_seed: string;
};

/** What your ants see now. Each list is sorted by row, then by column. */
export type Seen = {
  /** Only the water that you haven't been told of, so remember it. */
  water: Place[];
  hills: Owned[];
  ants: Owned[];
  food: Place[];
  /** The ants that died last turn. Your own are listed even when out of sight. */
  dead: Owned[];
};

export type Standing = {
  score: number;
  status: "survived" | "eliminated" | "timeout" | "crashed";
  /** The last turn that the player was sent. */
  turns: number;
};

export type View = Seen & {
  /** Turn 0 is for setting up: its lists are empty, and its orders are ignored. */
  turn: number;
  settings: Settings;
  /** Only in your last view, whose orders are ignored. `standings` are by owner, for those that you met. */
  end?: { players: number; standings: Standing[] };
};
