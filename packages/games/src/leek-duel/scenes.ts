// A replay as a list of positions, for the drawings.
import type { Replay } from "../types.ts";
import { activeOf, isOver, type Leek, loserOf, startFight } from "./fight.ts";
import { ITEMS, type Item } from "./items.ts";
import { type Move, partsOf, playMove } from "./replay.ts";
import { areaOf } from "./use.ts";

/** A move, with what it did. */
export interface Step {
  move: Move;
  actor: number;
  from: number;
  /** The cells that an item affected. */
  area: number[];
  /** For each leek. */
  lifeChanges: number[];
}

export interface Scene {
  leeks: Leek[];
  round: number;
  active: number;
  /** The steps of the latest turn so far. */
  steps: Step[];
  /** Set once the duel is over. Null is a draw. */
  winner?: number | null;
}

export const itemOf = (id: number): Item => ITEMS.get(id) as Item;

export function scenesOf(replay: Replay): Scene[] {
  const { setup, moves } = partsOf(replay);
  const fight = startFight(setup);
  let last: Scene = { leeks: structuredClone(fight.leeks), round: 1, active: fight.active, steps: [] };
  const scenes = [last];
  for (const move of moves) {
    const { active: actor, round } = fight;
    const from = activeOf(fight).cell;
    const area = move[0] === "use" ? areaOf(fight, itemOf(move[1]), move[2]) : [];
    playMove(fight, move);
    const lifeChanges = last.leeks.map(({ life }, seat) => (fight.leeks[seat] as Leek).life - life);
    const steps = [
      ...last.steps.filter((step) => step.actor === actor),
      { move, actor, from, area, lifeChanges },
    ];
    last = { leeks: structuredClone(fight.leeks), round, active: actor, steps };
    scenes.push(last);
  }
  const loser = loserOf(fight);
  if (isOver(fight)) last.winner = loser === null ? null : 1 - loser;
  return scenes;
}
