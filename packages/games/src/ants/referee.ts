import { faultOf } from "../errors.ts";
import type { Outcome, Seat, Table } from "../types.ts";
import { Contest, type Reply } from "./contest.ts";
import { ranksOf, reasonFor } from "./ending.ts";
import type { Square } from "./grid.ts";
import type { View } from "./kit/view.ts";
import type { Options } from "./options.ts";
import { antSquares, makeMove, makeSetup } from "./replay.ts";
import { setUp } from "./setup.ts";

export async function referee({
  seats,
  options,
  limits,
  random,
  replay,
}: Table<Options, View>): Promise<Outcome> {
  const { world, chance, playerSeed } = setUp(options, random);
  const contest = new Contest(world, {
    loadtime: limits.firstMoveCpuMs,
    turntime: limits.moveCpuMs,
    player_seed: playerSeed,
  });
  // A person who plays by hand sees the board from this.
  replay.setup = makeSetup(world, []);
  const greetings = await askAll(seats, contest.greet());
  contest.dropFaulty(greetings);
  replay.setup = makeSetup(world, faultyOf(greetings));

  while (!contest.ending) {
    const replies = await askAll(seats, contest.ask());
    const ants = antSquares(world);
    let food: Square[] = [];
    const { orders, spawned, farewells } = contest.play(replies, {
      ...chance,
      newFood(now) {
        food = chance.newFood(now);
        return food;
      },
    });
    replay.moves.push(makeMove(world.map.grid, { ants, orders, food, spawned, drops: faultyOf(replies) }));
    await tellAll(seats, farewells);
  }
  const reason = `${reasonFor(contest.ending)} Points come from hills, and not from ants.`;
  await tellAll(seats, contest.finish());
  return { scores: world.players.map(({ score }) => score), ranks: ranksOf(world), reason };
}

/** The replies are in the order of the seats, whoever answers first. */
async function askAll(seats: readonly Seat<View>[], views: Map<number, View>): Promise<Map<number, Reply>> {
  const replies = [...views].map(async ([player, view]): Promise<[number, Reply]> => {
    const reply = await (seats[player] as Seat<View>)
      .ask(view, (answer): unknown[] => (Array.isArray(answer) ? answer : []))
      .catch(faultOf);
    if (Array.isArray(reply)) return [player, reply];
    return [player, reply.kind === "timeout" ? "timeout" : "crashed"];
  });
  return new Map(await Promise.all(replies));
}

async function tellAll(seats: readonly Seat<View>[], views: Map<number, View>): Promise<void> {
  await Promise.all([...views].map(([player, view]) => seats[player]?.tell(view)));
}

function faultyOf(replies: Map<number, Reply>): number[] {
  return [...replies].filter(([, reply]) => typeof reply === "string").map(([player]) => player);
}
