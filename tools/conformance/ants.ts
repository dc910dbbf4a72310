import { Contest, type Reply } from "@hilltop/games/ants/contest";
import { ranksOf } from "@hilltop/games/ants/ending";
import type { View } from "@hilltop/games/ants/kit/view";
import { type Piece, parseMap } from "@hilltop/games/ants/map";
import { makeText, parseOrders } from "@hilltop/games/ants/protocol";
import { standingHills, startingWorld, type World } from "@hilltop/games/ants/world";
import { z } from "zod";
import { recordingCases, requireSame } from "./recordings.ts";
import type { FindCases } from "./types.ts";

const Numbers = z.array(z.number());
const Places = z.array(Numbers);
const State = z.object({ ants: Places, food: Places, hills: Places, scores: Numbers, hive: Numbers });

const Recording = z.object({
  map: z.string(),
  options: z.object({
    ...{
      turns: z.int(),
      loadtime: z.int(),
      turntime: z.int(),
      player_seed: z.union([z.number(), z.string()]),
    },
    ...{ viewradius2: z.int(), attackradius2: z.int(), spawnradius2: z.int() },
    ...{ cutoff_percent: z.number(), cutoff_turn: z.int(), scenario: z.boolean().default(false) },
  }),
  initial: State,
  turns: z.array(
    State.extend({
      ...{
        turn: z.int(),
        dropped: Numbers,
        orders: z.array(z.array(z.string()).nullable()),
        newFood: Places,
      },
      ...{ spawned: Places, dead: Places, cutoffCount: z.int() },
    }),
  ),
  result: z.object({
    reason: z.string(),
    scores: Numbers,
    ranks: Numbers,
    status: z.array(z.string()),
    playerTurns: Numbers,
  }),
  stdin: z.array(z.string()),
});

export const antsCases: FindCases = (folder) => recordingCases(folder, Recording, replay);

function replay({ map, options, initial, turns, result, stdin }: z.infer<typeof Recording>): void {
  const world = startingWorld(parseMap(map), {
    turns: options.turns,
    viewRadius2: options.viewradius2,
    attackRadius2: options.attackradius2,
    spawnRadius2: options.spawnradius2,
    cutoffPercent: options.cutoff_percent,
    cutoffTurn: options.cutoff_turn,
    scenario: options.scenario,
  });
  const squaresOf = (places: number[][]): number[] =>
    places.map(([row = 0, col = 0]) => row * world.map.grid.cols + col);
  for (const square of squaresOf(initial.food)) world.food.add(square);
  requireSame("the start", stateOf(world), initial);

  const { loadtime, turntime, player_seed } = options;
  const contest = new Contest(world, { loadtime, turntime, player_seed: String(player_seed) });
  const sent = world.players.map(() => "");
  const send = (views: Map<number, View>): void => {
    for (const [player, view] of views) sent[player] += makeText(view);
  };
  send(contest.greet());
  const failure = (player: number): Reply => (result.status[player] === "timeout" ? "timeout" : "crashed");
  // Turn 0 has no entry in a recording. A bot that failed on it was never sent turn 1.
  const unready = [...result.status.keys()].filter(
    (player) => result.playerTurns[player] === 0 && /timeout|crashed/.test(`${result.status[player]}`),
  );
  contest.dropFaulty(new Map(unready.map((player) => [player, failure(player)])));

  for (const { turn, dropped, orders, newFood, ...recorded } of turns) {
    requireSame(`the ending before turn ${turn}`, contest.ending, null);
    send(contest.ask());
    const replies = orders.map((lines, player) =>
      dropped.includes(player) ? failure(player) : parseOrders(lines?.join("\n") ?? ""),
    );
    const chosen = squaresOf(recorded.spawned);
    const { spawned, farewells } = contest.play(new Map(replies.entries()), {
      orderHills: (hills) =>
        hills.toSorted((a, b) => Number(chosen.includes(b.square)) - Number(chosen.includes(a.square))),
      newFood: () => squaresOf(newFood),
    });
    send(farewells);
    const events = {
      spawned: listOf(world, spawned),
      dead: listOf(world, world.dead),
      cutoffCount: world.cutoff.count,
    };
    requireSame(`turn ${turn}`, { ...stateOf(world), ...events }, recorded);
  }

  const reason = contest.ending;
  send(contest.finish());
  const { standings } = contest;
  const ours = {
    reason,
    scores: standings.map(({ score }) => score),
    ranks: ranksOf(world).map((rank) => rank - 1),
    status: standings.map(({ status }) => status),
    playerTurns: standings.map(({ turns }) => turns),
  };
  requireSame("result", ours, result);
  const linesOf = (text: string): string[] => text.split("\n");
  requireSame("stdin", sent.map(linesOf), stdin.map(linesOf));
}

function stateOf(world: World): z.infer<typeof State> {
  const food = [...world.food].map((square) => ({ square, owner: 0 }));
  return {
    ants: listOf(world, world.ants),
    food: listOf(world, food).map((place) => place.slice(0, 2)),
    hills: listOf(world, standingHills(world)),
    scores: world.players.map(({ score }) => score),
    hive: world.players.map(({ hive }) => hive),
  };
}

function listOf({ map: { grid } }: World, pieces: readonly Piece[]): number[][] {
  return pieces
    .toSorted((a, b) => a.square - b.square || a.owner - b.owner)
    .map(({ square, owner }) => [grid.rowOf(square), grid.colOf(square), owner]);
}
