import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { IllegalMove } from "../errors.ts";
import { parseField } from "./kit/field.ts";
import {
  type Board,
  isCaught,
  LONGEST_GAME,
  parseMove,
  play,
  roleToMove,
  SIZE,
  STEPS,
  startingBoard,
} from "./rules.ts";

const ALL_CELLS = Array.from({ length: SIZE * SIZE }, (_, index) => [Math.floor(index / SIZE), index % SIZE]);

function position(toMove, cat, buckets = []): Board {
  const holds = (cells, [i, j]) => cells.some((cell) => cell[0] === i && cell[1] === j);
  const cells = ALL_CELLS.map((cell) => (holds([cat], cell) ? "C" : holds(buckets, cell) ? "#" : "."));
  return { cells: cells.join(""), cat, movesPlayed: toMove === "catcher" ? 0 : 1 };
}

const answer = (board, move) => play(board, parseMove(board, move));

function isLegal(board, move) {
  try {
    return Boolean(answer(board, move));
  } catch (error) {
    if (error instanceof IllegalMove) return false;
    throw error;
  }
}

describe("positions", () => {
  test("the catcher opens, with the cat alone in the middle", () => {
    expect(startingBoard()).toEqual(position("catcher", [5, 5]));
    expect(roleToMove(startingBoard())).toBe("catcher");
  });

  // biome-ignore format: a case to a line
  test.each([
    ["a bucket goes on an absolute cell", position("catcher", [5, 5]), [1, 2], [5, 5], [[1, 2]]],
    ["a bucket's cell wraps", position("catcher", [5, 5]), [-5, 13], [5, 5], [[6, 2]]],
    ["a huge cell wraps exactly", position("catcher", [5, 5]), [2 ** 60, -11], [5, 5], [[1, 0]]],
    ["a step is relative", position("cat", [5, 5]), [-1, 1], [4, 6], []],
    ["a step wraps on both axes", position("cat", [10, 0]), [1, -1], [0, 10], []],
    ["the cat slips between buckets", position("cat", [5, 5], [[5, 6], [6, 4]]), [1, 0], [6, 5], [[5, 6], [6, 4]]],
  ])("%s", (_, board, move, cat, buckets) => {
    expect(answer(board, move)).toEqual({ ...position("cat", cat, buckets), movesPlayed: board.movesPlayed + 1 });
  });

  // biome-ignore format: a case to a line
  test.each([
    ["a bucket on the cat", position("catcher", [5, 5]), [16, -6], "cell (5, 5) holds the cat"],
    ["a bucket on a bucket", position("catcher", [5, 5], [[0, 0]]), [11, 0], "cell (0, 0) holds a bucket"],
    ["a step into a bucket", position("cat", [0, 3], [[10, 3]]), [-1, 0], "cell (10, 3) holds a bucket"],
    ["staying", position("cat", [5, 5]), [0, 0], "may not stay"],
    ["the square grid's diagonal", position("cat", [5, 5]), [1, 1], "not one of the cat's steps"],
    ["a step that only wraps to a neighbour", position("cat", [5, 5]), [12, 0], "not one of the cat's steps"],
    ["a fraction", position("catcher", [5, 5]), [0.5, 1], "a cell [i, j] of two integers"],
    ["numbers as text", position("cat", [5, 5]), ["1", "0"], "a step [di, dj] of two integers"],
    ["three numbers", position("cat", [5, 5]), [1, 0, 0], "two integers"],
    ["no answer", position("cat", [5, 5]), undefined, "two integers"],
  ])("%s is illegal", (_, board, move, why) => {
    expect(isLegal(board, move)).toBe(false);
    expect(() => answer(board, move)).toThrow(why);
  });

  // biome-ignore format: a case to a line
  test.each([
    ["six buckets", [5, 5], [[4, 6], [5, 6], [4, 5], [6, 5], [5, 4], [6, 4]], true],
    ["six buckets across the wrap", [0, 0], [[10, 1], [0, 1], [10, 0], [1, 0], [0, 10], [1, 10]], true],
    ["five buckets", [5, 5], [[4, 6], [5, 6], [4, 5], [6, 5], [5, 4]], false],
    ["the mirrored hexagon", [5, 5], [[4, 4], [5, 6], [4, 5], [6, 5], [5, 4], [6, 6]], false],
  ])("caught by %s", (_, cat, buckets, caught) => {
    expect(isCaught(position("cat", cat, buckets))).toBe(caught);
  });
});

describe("any game", () => {
  const settings = { seed: 2015, numRuns: 40 };

  /** Every board of a game in which the numbers pick among the legal moves. Half the catchers stay close. */
  const games = fc
    .tuple(fc.array(fc.nat(), { minLength: LONGEST_GAME, maxLength: LONGEST_GAME }), fc.boolean())
    .map(([picks, staysClose]) => {
      let board = startingBoard();
      const boards = [board];
      for (const pick of picks) {
        if (isCaught(board)) break;
        const cells = staysClose
          ? STEPS.map(([di, dj]) => [board.cat[0] + di, board.cat[1] + dj])
          : ALL_CELLS.filter((_, index) => board.cells[index] === ".");
        const legal = (roleToMove(board) === "cat" ? STEPS : cells).filter((move) => isLegal(board, move));
        const move = legal[pick % legal.length];
        board = { ...answer(board, move), move };
        boards.push(board);
      }
      return boards;
    });

  test("ends with an odd score from 11 to 239", async () => {
    const property = fc.property(games, (boards) => {
      const last = boards.at(-1);
      expect(isCaught(last)).toBe(true);
      expect(last.movesPlayed % 2).toBe(1);
      expect(last.movesPlayed).toBeGreaterThanOrEqual(11);
      expect(last.movesPlayed).toBeLessThanOrEqual(239);
    });
    await fc.assert(property, settings);
  });

  test("has one cat, and a bucket for each of the catcher's moves", async () => {
    const property = fc.property(games, (boards) => {
      for (const { cells, cat, movesPlayed } of boards) {
        expect([...cells.matchAll(/C/g)].map(({ index }) => ALL_CELLS[index])).toEqual([cat]);
        expect(cells.split("#").length - 1).toBe(Math.ceil(movesPlayed / 2));
      }
    });
    await fc.assert(property, settings);
  });

  test("looks the same through the kit, move by move", async () => {
    const property = fc.property(games, ([first, ...boards]) => {
      const field = parseField(first.cells);
      for (const board of boards) {
        if (roleToMove(board) === "cat") field.placeBucket(board.move);
        else field.executeMove(board.move);
        expect(field.field.join()).toBe(parseField(board.cells).field.join());
        expect([field.findCat(), field.isFinished()]).toEqual([board.cat, isCaught(board)]);
      }
    });
    await fc.assert(property, settings);
  });

  test("has the kit and the rules agree on what is legal", async () => {
    const pairs = (limit) => fc.tuple(...[0, 1].map(() => fc.integer({ min: -limit, max: limit })));
    const answers = fc.array(fc.oneof(pairs(1), pairs(40), fc.jsonValue()), { minLength: 10 });
    const property = fc.property(games, answers, (boards, moves) => {
      for (const board of boards.slice(-20)) {
        const field = parseField(board.cells);
        const check = roleToMove(board) === "cat" ? field.isValidMove : field.isValidPosition;
        expect(moves.map(check, field)).toEqual(moves.map((move) => isLegal(board, move)));
      }
    });
    await fc.assert(property, settings);
  });
});

test("a write to a field shows in its methods, and not in its clone", () => {
  const field = parseField(startingBoard().cells);
  const clone = field.clone();
  field[5][5] = field.EMPTY;
  field[0][10] = field.CAT;
  expect([field.findCat(), field.read(11, -1), field.read(5, 5)]).toEqual([[0, 10], -1, 0]);
  expect(clone.findCat()).toEqual([5, 5]);
});
