import type { Random } from "../random.ts";

export const STEPS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] } as const;
export type Step = keyof typeof STEPS;
export type Move = Step | "stay" | "brace";
export const MOVES: readonly Move[] = ["north", "east", "south", "west", "stay", "brace"];

/** The highest ground. The tide stops just below it. */
export const PEAK = 9;
const CELLS_PER_CLIMBER = 14;
const CLIMBERS_PER_HILL = 6;
const LEAST_SIZE = 11;

export type Setup = {
  /** By row and column. */
  heights: number[][];
  starts: [x: number, y: number][];
  turns: number;
};

/** One turn: the climbers that are still in, in the order in which they move. A null move is a fault. */
export type Turn = [seat: number, move: Move | null][];

export type Climber = {
  x: number;
  y: number;
  score: number;
  isOut: boolean;
  lastMove: Move | null;
};

/** Ground at or below this is under water in this turn, counted from 1. It rises evenly from 0 to just below the peak. */
export const tideAt = (turn: number, turns: number): number =>
  Math.floor((PEAK * Math.max(0, turn - 1)) / turns);

/** Beyond the map there is only sea. */
export const heightAt = ({ heights }: Pick<Setup, "heights">, x: number, y: number): number =>
  heights[y]?.[x] ?? 0;

/** An island of hills that grows with the crowd. All start as low as there is room for. */
export function makeSetup(seats: number, turns: number, random: Random): Setup {
  const size = Math.max(LEAST_SIZE, Math.ceil(Math.sqrt(seats * CELLS_PER_CLIMBER)));
  const inland = () => random.int(3, size - 4);
  const hills = Array.from({ length: Math.ceil(seats / CLIMBERS_PER_HILL) + 1 }, (_, index) => ({
    x: inland(),
    y: inland(),
    // The first hill is sure to outlast the tide, and so is about every second one.
    top: index === 0 ? PEAK : random.int(PEAK - 1, PEAK),
    slope: 0.9 + 0.6 * random.next(),
  }));
  const heights = Array.from({ length: size }, (_, y) =>
    Array.from({ length: size }, (_, x) =>
      Math.max(
        1,
        ...hills.map((hill) =>
          Math.min(hill.top, Math.floor(hill.top + 1.5 - hill.slope * Math.hypot(x - hill.x, y - hill.y))),
        ),
      ),
    ),
  );
  const cells = heights.flatMap((row, y) => row.map((_, x): [number, number] => [x, y]));
  const lowFirst = random
    .shuffle(cells)
    .sort((a, b) => heightAt({ heights }, ...a) - heightAt({ heights }, ...b));
  return { heights, starts: random.shuffle(lowFirst.slice(0, seats)), turns };
}

export const startOf = ({ starts }: Setup): Climber[] =>
  starts.map(([x, y]) => ({ x, y, score: 0, isOut: false, lastMove: null }));

/** The climbers after the turn with this number. */
export function playTurn(setup: Setup, before: readonly Climber[], number: number, turn: Turn): Climber[] {
  const climbers = before.map((climber) => ({ ...climber }));
  for (const [seat, move] of turn)
    Object.assign(climbers[seat] as Climber, { lastMove: move, isOut: move === null });

  const tide = tideAt(number, setup.turns);
  const isDry = ({ x, y }: Climber): boolean => heightAt(setup, x, y) > tide;
  for (const [seat, move] of turn) {
    const climber = climbers[seat] as Climber;
    if (climber.isOut || move === null || move === "stay" || move === "brace") continue;
    const [dx, dy] = STEPS[move];
    const line = lineFrom(climber, climbers, dx, dy);
    if (line.some(({ lastMove }) => lastMove === "brace")) continue;
    for (const each of line) {
      each.x += dx;
      each.y += dy;
      each.isOut = !isDry(each);
    }
  }

  for (const climber of climbers.filter(({ isOut }) => !isOut)) {
    climber.isOut = !isDry(climber);
    if (!climber.isOut && climber.lastMove !== "brace")
      climber.score += heightAt(setup, climber.x, climber.y);
  }
  return climbers;
}

/** A climber, and all who stand in an unbroken line ahead of it. */
function lineFrom(first: Climber, climbers: readonly Climber[], dx: number, dy: number): Climber[] {
  const next = climbers.find(({ x, y, isOut }) => !isOut && x === first.x + dx && y === first.y + dy);
  return next ? [first, ...lineFrom(next, climbers, dx, dy)] : [first];
}

/** The climbers before the first turn, and after each. */
export function positionsOf(setup: Setup, turns: readonly Turn[]): Climber[][] {
  const positions = [startOf(setup)];
  for (const [index, turn] of turns.entries())
    positions.push(playTurn(setup, positions[index] as Climber[], index + 1, turn));
  return positions;
}
