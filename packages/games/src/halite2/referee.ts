import { faultOf, SeatFault } from "../errors.ts";
import type { Outcome, Seat, Table } from "../types.ts";
import { readAnswer } from "./answers.ts";
import { generateMap } from "./generate.ts";
import type { View } from "./kit/view.ts";
import type { Options } from "./options.ts";
import { makeMove, openingOf, outcomeOf, playMove, type Setup } from "./replay.ts";
import { isOver, type Reply } from "./turn.ts";
import { sharedView } from "./view.ts";
import { playerOf, type World } from "./world.ts";

export async function referee({ seats, options, random, replay }: Table<Options, View>): Promise<Outcome> {
  const map = generateMap(options.players, random, options.width);
  const lots = random.shuffle(seats.map(({ index }) => index));
  const setup: Setup = { ...map, turns: options.turns, lots, absent: [] };
  replay.setup = setup;
  setup.absent = await setUp(seats, openingOf(setup));

  const world = openingOf(setup);
  while (!isOver(world)) {
    const move = makeMove(world, await collectReplies(seats, world));
    replay.moves.push(move);
    playMove(world, move);
  }
  return outcomeOf(world, setup);
}

/** Resolves to the players that fail. A program answers with its name, for which an arena has no use. */
async function setUp(seats: readonly Seat<View>[], world: World): Promise<number[]> {
  const view = { ...sharedView(world), turn: 0 };
  const faults = await Promise.all(
    seats.map((seat) => seat.ask({ me: seat.index, ...view }, () => null).catch(faultOf)),
  );
  return faults.flatMap((fault, player) => (fault ? [player] : []));
}

function collectReplies(seats: readonly Seat<View>[], world: World): Promise<Reply[]> {
  const view = sharedView(world);
  return Promise.all(
    seats.map(async (seat): Promise<Reply> => {
      if (playerOf(world, seat.index).outAt !== null)
        return world.ships.some(({ owner }) => owner === seat.index) ? "ejected" : [];
      const reply = await seat.ask({ me: seat.index, ...view }, readAnswer).catch(faultOf);
      return reply instanceof SeatFault ? "ejected" : reply;
    }),
  );
}
