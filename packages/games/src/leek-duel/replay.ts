// What a replay holds, and how it is played. The referee plays its games through this too.
import type { Outcome, Replay } from "../types.ts";
import { ACTIONS, type Deed, weaponOf } from "./actions.ts";
import { activeOf, BUILD, type Fight, isOver, loserOf, passTurn, type Setup, startFight } from "./fight.ts";
import { DRAW_COST, ITEMS, type Item, WEAPONS } from "./items.ts";
import { useItem } from "./use.ts";

/** A roll is a whole number below this. */
export const ROLLS = 10_000;

/** Each move is by the leek whose turn it is. */
export type Move =
  | Exclude<Deed, ["use", number, number]>
  | ["use", item: number, cell: number, roll: number, critical: 0 | 1]
  | ["end"]
  | ["end", why: "operations" | "error"]
  | ["forfeit"];

export function partsOf({ setup, moves }: Replay): { setup: Setup; moves: Move[] } {
  return { setup: setup as Setup, moves: moves as Move[] };
}

/** The move must be legal. */
export function playMove(fight: Fight, move: Move): void {
  const leek = activeOf(fight);
  if (move[0] === "draw") {
    leek.weapon = move[1];
    leek.tp -= DRAW_COST;
  } else if (move[0] === "walk") {
    leek.cell = move.at(-1) as number;
    leek.mp -= move.length - 1;
  } else if (move[0] === "use") {
    useItem(fight, ITEMS.get(move[1]) as Item, move[2], move[3] / ROLLS, move[4] === 1);
  } else if (move[0] === "end") {
    passTurn(fight);
  } else {
    fight.forfeiter = fight.active;
  }
}

/** A win scores 1, and a draw a half. */
export function outcomeOf(fight: Fight): Outcome {
  const loser = loserOf(fight);
  const loss = `{${loser}} has ${loser === fight.forfeiter ? "forfeited by a fault" : "no life left"}.`;
  return {
    reason:
      loser === null
        ? `Both are alive after the last round, round ${fight.setup.rounds}. Life left doesn't decide.`
        : loss,
    scores: fight.leeks.map((_, seat) => (loser === null ? 0.5 : Number(seat !== loser))),
    ranks: fight.leeks.map((_, seat) => (seat === loser ? 2 : 1)),
    margins: fight.leeks.map(({ life }, seat) => (life - (fight.leeks[1 - seat]?.life ?? 0)) / BUILD.life),
  };
}

export function rescore(replay: Replay): number[] {
  const { setup, moves } = partsOf(replay);
  const fight = startFight(setup);
  for (const [index, move] of moves.entries()) {
    if (isOver(fight) || !isLegal(fight, move))
      throw new Error(`Move ${index + 1} of the replay is illegal.`);
    playMove(fight, move);
  }
  if (!isOver(fight)) throw new Error("The replay ends before the game does.");
  return outcomeOf(fight).scores;
}

/** Whether asking for the move again would lead to it. */
function isLegal(fight: Fight, move: Move): boolean {
  if (move[0] === "draw") return Array.isArray(ACTIONS.setWeapon.plan(fight, move[1]));
  if (move[0] === "walk") return `${ACTIONS.moveTowardCell.plan(fight, move.at(-1), null)}` === `${move}`;
  if (move[0] !== "use") return move[0] === "end" || move[0] === "forfeit";
  const [, item, cell, roll] = move;
  const plan = WEAPONS.has(item)
    ? weaponOf(fight)?.id === item && ACTIONS.useWeaponOnCell.plan(fight, cell)
    : ACTIONS.useChipOnCell.plan(fight, item, cell);
  return Array.isArray(plan) && roll >= 0 && roll < ROLLS;
}
