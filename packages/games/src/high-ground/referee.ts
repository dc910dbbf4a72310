import { faultOf, IllegalMove } from "../errors.ts";
import type { Outcome, Replay, Table } from "../types.ts";
import {
  type Climber,
  MOVES,
  type Move,
  makeSetup,
  playTurn,
  positionsOf,
  type Setup,
  startOf,
  type Turn,
  tideAt,
} from "./rules.ts";

export type Options = { turns: number };

export type View = {
  turn: number;
  turns: number;
  tide: number;
  nextTide: number;
  heights: number[][];
  me: Climber;
  others: Climber[];
};

function readMove(answer: unknown): Move {
  const move = MOVES.find((each) => each === answer);
  if (!move) throw new IllegalMove(`expected one of ${MOVES.map((each) => `"${each}"`).join(", ")}`);
  return move;
}

export async function referee({
  seats,
  options: { turns },
  random,
  replay,
}: Table<Options, View>): Promise<Outcome> {
  const setup = makeSetup(seats.length, turns, random);
  replay.setup = setup;
  let climbers = startOf(setup);
  for (let turn = 1; turn <= turns && climbers.some(({ isOut }) => !isOut); turn++) {
    const shared = {
      turn,
      turns,
      tide: tideAt(turn, turns),
      nextTide: tideAt(Math.min(turns, turn + 1), turns),
      heights: setup.heights,
    };
    const movers = random.shuffle(seats.filter(({ index }) => !climbers[index]?.isOut));
    const moves: Turn = await Promise.all(
      movers.map(async (seat): Promise<Turn[number]> => {
        const me = climbers[seat.index] as Climber;
        const others = climbers.filter((other) => other !== me && !other.isOut);
        const move = await seat.ask({ ...shared, me, others }, readMove).catch(faultOf);
        return [seat.index, typeof move === "string" ? move : null];
      }),
    );
    replay.moves.push(moves);
    climbers = playTurn(setup, climbers, turn, moves);
  }
  const reason = climbers.every(({ isOut }) => isOut)
    ? "Every climber is out."
    : `All ${turns} turns have been played.`;
  return { scores: climbers.map(({ score }) => score), reason };
}

export function rescore({ setup, moves }: Replay): number[] {
  return (positionsOf(setup as Setup, moves as Turn[]).at(-1) ?? []).map(({ score }) => score);
}
