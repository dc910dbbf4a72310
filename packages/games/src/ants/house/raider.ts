import type { Order, View } from "../kit/view.ts";
import { Board, FAR, type Square } from "./board.ts";
import { March } from "./march.ts";

const FOOD_RANGE = 16;
const SCOUT_RANGE = 30;
/** Enemies this many steps from one of its hills are met by defenders. */
const HOME_RANGE = 9;
/** With fewer ants than this it takes no even fights. */
const ARMY = 12;
/** Land that has been out of sight for this many turns is worth another look. */
const STALE_TURNS = 25;

let known: { board: Board; seenAt: Int16Array } | undefined;
const targets = new Set<Square>();

export function takeTurn(view: View): Order[] {
  const { rows, cols, viewradius2, attackradius2 } = view.settings;
  known ??= { board: new Board(view.settings), seenAt: new Int16Array(rows * cols).fill(-FAR) };
  const { board, seenAt } = known;
  board.learn(view);
  const [ants, enemies] = [board.mine(view.ants), board.theirs(view.ants)];
  cover(board, ants, viewradius2, (square) => {
    seenAt[square] = view.turn;
  });
  for (const hill of targets) if (seenAt[hill] === view.turn) targets.delete(hill);
  for (const hill of board.theirs(view.hills)) targets.add(hill);

  // An enemy may take a step before the battle.
  const threatened = new Set<Square>();
  cover(board, enemies, (Math.sqrt(attackradius2) + 1) ** 2, (square) => threatened.add(square));
  const isSafe = (square: Square): boolean => ants.length >= ARMY || !threatened.has(square);

  const march = new March(board, view);
  const fromHome = board.distancesTo(board.mine(view.hills));
  const intruders = enemies.filter((enemy) => (fromHome[enemy] as number) <= HOME_RANGE);
  march.fetch([...targets], 4);
  march.fetch([...intruders, ...intruders], 2 * HOME_RANGE);
  march.fetch(board.squares(view.food), FOOD_RANGE, isSafe);

  const unseenFor = (turns: number): Square[] =>
    [...seenAt.keys()].filter(
      (square) => !board.water[square] && view.turn - (seenAt[square] as number) > turns,
    );
  const isRaiding = targets.size > 0 && ants.length >= ARMY;
  const toStale = board.distancesTo(unseenFor(STALE_TURNS));
  const toGoal = board.distancesTo(targets.size > 0 ? [...targets] : unseenFor(view.turn));
  // Those in front move first, and make room.
  for (const ant of [...march.idle].sort((a, b) => (toGoal[a] as number) - (toGoal[b] as number))) {
    const scouts = !isRaiding && (targets.size > 0 || (toGoal[ant] as number) > SCOUT_RANGE);
    const distances = scouts ? toStale : toGoal;
    const choices = [...march.exits(ant), ant].map((square) => ({
      square,
      cost: (distances[square] as number) + (isSafe(square) ? 0 : FAR) + Math.random(),
    }));
    march.send(ant, choices.reduce((best, each) => (each.cost < best.cost ? each : best)).square);
  }
  return march.orders;
}

function cover(board: Board, centres: Square[], radius2: number, visit: (square: Square) => void): void {
  const radius = Math.floor(Math.sqrt(radius2));
  for (let down = -radius; down <= radius; down++) {
    for (let across = -radius; across <= radius; across++) {
      if (down ** 2 + across ** 2 > radius2) continue;
      for (const centre of centres) visit(board.shift(centre, down, across));
    }
  }
}
