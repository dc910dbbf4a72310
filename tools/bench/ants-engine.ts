import { makeRandom } from "@hilltop/games";
import { Contest, type Reply } from "@hilltop/games/ants/contest";
import { Grid } from "@hilltop/games/ants/grid";
import { type AntsMap, makeMap } from "@hilltop/games/ants/map";
import { options } from "@hilltop/games/ants/options";
import { makeText } from "@hilltop/games/ants/protocol";
import { setUp } from "@hilltop/games/ants/setup";
import { addAnt, NOBODY, type World } from "@hilltop/games/ants/world";

const SIDE = 120;
const PLAYERS = 4;
const ANTS = 200;
const WATER = 0.15;
const WARM_UP_TURNS = 500;
const TURNS = 3000;
const random = makeRandom("ants engine");

/**
 * Turns for each second of this thread's CPU time: orders, battles, food, fog, and every player's view as text.
 * The ants are scattered and walk at random, and the dead are replaced. That stand-in for bots is not timed.
 */
export function antsTurnsPerSecond(): number {
  const { world, chance, playerSeed } = setUp(
    options.parse({ maps: [makeMap(quarteredMap())], turns: 5000, cutoffTurn: 5000 }),
    random,
  );
  const contest = new Contest(world, { loadtime: 3000, turntime: 1000, player_seed: playerSeed });
  let [seconds, deaths] = [0, 0];
  for (let turn = -WARM_UP_TURNS; turn < TURNS; turn++) {
    restock(world);
    const replies = randomOrders(world);
    const start = cpuSeconds();
    contest.play(replies, chance);
    const texts = [...contest.ask().values()].map(makeText);
    const { ending } = contest;
    if (turn >= 0) seconds += cpuSeconds() - start;
    if (ending || texts.length !== PLAYERS) throw new Error(`The game ended early: ${ending}.`);
    deaths += world.dead.length;
  }
  if (deaths === 0) throw new Error("No ant died, so battles went unmeasured.");
  return TURNS / seconds;
}

function cpuSeconds(): number {
  // Reading the process's usage first brings the thread's up to date.
  process.cpuUsage();
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1e6;
}

/** Four copies of one quarter, each with a hill in its corner. */
function quarteredMap(): AntsMap {
  const [grid, half] = [new Grid(SIDE, SIDE), SIDE / 2];
  const quarter = Array.from({ length: half * half }, (_, square) => square > 0 && random.next() < WATER);
  const water = new Uint8Array(grid.size).map((_, square) =>
    Number(quarter[(grid.rowOf(square) % half) * half + (grid.colOf(square) % half)]),
  );
  const hills = [0, half, half * SIDE, half * SIDE + half].map((square, owner) => ({ square, owner }));
  return { grid, players: PLAYERS, water, hills, ants: [], food: [] };
}

/** Brings each player back to its share of the ants. Empty hives, level scores and standing hills keep it going. */
function restock(world: World): void {
  for (const hill of world.hills) hill.isRazed = false;
  for (const [owner, player] of world.players.entries()) {
    Object.assign(player, { hive: 0, score: 1 });
    let missing = ANTS / PLAYERS - world.ants.filter((ant) => ant.owner === owner).length;
    while (missing > 0) {
      const square = random.int(0, world.map.grid.size - 1);
      if (world.map.water[square] || world.owners[square] !== NOBODY || world.food.has(square)) continue;
      addAnt(world, { square, owner });
      missing--;
    }
  }
}

function randomOrders({ ants, players, map: { grid } }: World): Map<number, Reply> {
  const ordersOf = (player: number): Reply =>
    ants
      .filter(({ owner }) => owner === player)
      .map(({ square }) => [grid.rowOf(square), grid.colOf(square), "nesw".charAt(random.int(0, 3))]);
  return new Map(players.map((_, player) => [player, ordersOf(player)]));
}
