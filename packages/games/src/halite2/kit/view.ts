export type Ship = {
  id: number;
  owner: number;
  x: number;
  y: number;
  /** From 255 down. It never heals. */
  health: number;
  /** Only an undocked ship moves and fires, and only a docked one produces. */
  status: "undocked" | "docking" | "docked" | "undocking";
  /** Its planet's id, or null while it is undocked. */
  planet: number | null;
  /** The turns of docking or undocking that are left. */
  progress: number;
};

export type Planet = {
  id: number;
  x: number;
  y: number;
  radius: number;
  health: number;
  /** How many ships it can hold. */
  spots: number;
  /** Production towards the next ship, which costs 72. */
  stored: number;
  owner: number | null;
  /** The ids of the ships that are docking, docked or undocking here. */
  ships: number[];
};

export type View = {
  /** Your id as an `owner`, from 0. */
  me: number;
  /** How many began the game. */
  players: number;
  width: number;
  height: number;
  /** The turn to play, from 1. Turn 0 is for setting up, and its answer is ignored. */
  turn: number;
  lastTurn: number;
  /** Everyone's, in the order of their ids. */
  ships: Ship[];
  /** The living ones, in the order of their ids. An id need not be an index. */
  planets: Planet[];
};

/** All numbers are integers. A thrust is from 0 to 7, and an angle is in degrees from +x towards +y. */
export type Order =
  | [kind: "t", ship: number, thrust: number, angle: number]
  | [kind: "d", ship: number, planet: number]
  | [kind: "u", ship: number];
