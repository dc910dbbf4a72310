// What a replay holds, and how it is played. The referee plays its games through this too.
import type { Outcome, Replay } from "../types.ts";
import { type Command, makeCommands, parseCommands } from "./commands.ts";
import { compareStandings, isOver, playTurn, type Reply } from "./turn.ts";
import { type HaliteMap, playerOf, startingWorld, type World } from "./world.ts";

export type Setup = HaliteMap & {
  turns: number;
  /** The players, in the order in which they win a dead heat. */
  lots: number[];
  /** The players that failed their setup. */
  absent: number[];
};

/** A turn: each player's commands in the official text, or null if it is ejected. */
export type Move = (string | null)[];

export function partsOf({ setup, moves }: Replay): { setup: Setup; moves: Move[] } {
  return { setup: setup as Setup, moves: moves as Move[] };
}

/** The absent are out before turn 1. Their ships leave with it, as its state has to repeat the setup's. */
export function openingOf(setup: Setup): World {
  const world = startingWorld(setup, setup.turns);
  for (const player of setup.absent) playerOf(world, player).outAt = 0;
  return world;
}

/** Commands that name what isn't there are left out, so that a bot can't swell a replay. */
export function makeMove({ ships, planets }: World, replies: readonly Reply[]): Move {
  const owners = new Map(ships.map(({ id, owner }) => [id, owner]));
  const isReal = (command: Command, player: number): boolean =>
    owners.get(command.ship) === player &&
    (command.kind !== "dock" || planets.some(({ id }) => id === command.planet));
  return replies.map((reply, player) =>
    reply === "ejected" ? null : makeCommands(reply.filter((command) => isReal(command, player))),
  );
}

export function playMove(world: World, move: Move): void {
  const replies = move.map((line): Reply => {
    const reply = line === null ? "ejected" : parseCommands(line);
    if (reply === "ejected" || Array.isArray(reply)) return reply;
    throw new Error(`Turn ${world.turn + 1} of the replay is damaged: ${reply.refusal}.`);
  });
  playTurn(world, replies);
}

/** A player scores a point for each player that it outranks. */
export function outcomeOf(world: World, { lots, turns }: Setup): Outcome & { ranks: number[] } {
  const order = lots.toSorted((a, b) => compareStandings(playerOf(world, a), playerOf(world, b)));
  const ranks = world.players.map((_, player) => order.indexOf(player) + 1);
  // Half is a player's share of the ships at the end, and half how long it lasted.
  const margins = world.players.map(({ outAt }, player) => {
    const share =
      world.ships.filter(({ owner }) => owner === player).length / Math.max(1, world.ships.length);
    return share + Math.min(1, (outAt ?? turns) / turns) - 1;
  });
  return { ranks, scores: ranks.map((rank) => ranks.length - rank), margins, reason: reasonOf(world, order) };
}

/** Says what has put the first of `order` ahead of the second. */
function reasonOf(world: World, [first = 0, second = 1]: readonly number[]): string {
  const [winner, rival] = [playerOf(world, first), playerOf(world, second)];
  if (winner.outAt !== rival.outAt) return `{${first}} has outlasted all others.`;
  const end =
    winner.outAt === null
      ? `The limit of ${world.lastTurn} turns is reached.`
      : "The last players went out together.";
  if (winner.produced !== rival.produced)
    return `${end} Ships built then decide, and not ships left: {${first}} built ${winner.produced}, and {${second}} ${rival.produced}.`;
  const rest =
    winner.damage === rival.damage
      ? "and dealt as much damage, so a lot has decided"
      : `and {${first}} dealt more damage`;
  return `${end} {${first}} and {${second}} built as many ships, ${rest}.`;
}

export function rescore(replay: Replay): number[] {
  const { setup, moves } = partsOf(replay);
  const world = openingOf(setup);
  for (const move of moves) playMove(world, move);
  if (!isOver(world)) throw new Error("The replay ends before the game does.");
  return outcomeOf(world, setup).scores;
}
