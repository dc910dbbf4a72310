import { expect, test } from "vitest";
import { houseBot, playHere } from "../testing.ts";
import { Contest } from "./contest.ts";
import { draw } from "./drawing.ts";
import { ants } from "./game.ts";
import { parseMap } from "./map.ts";
import { playBack, rescore } from "./replay.ts";
import { startingWorld } from "./world.ts";

/** Plays raiders, and keeps every view that each was asked with. */
async function play(players, turns, seed = "the engine's seed") {
  const views = Array.from({ length: players }, () => []);
  const bots = views.map((own, seat) => {
    const bot = houseBot(ants, "Raider", `seat ${seat}`);
    return (view) => own.push(view) && bot(view);
  });
  return { views, ...(await playHere(ants, bots, { seed, options: { players, turns } })) };
}

const war = await play(4, 150);

test.each([2, 3, 4, 5, 6, 7, 8, 9, 10])(
  "%i players play, and the replay gives their scores",
  async (players) => {
    const { outcome, replay, faults, views } = await play(players, 12);
    expect(faults).toEqual(Array(players).fill(null));
    expect(replay.moves).toHaveLength(12);
    for (const own of views) expect(own.at(-1).ants.length).toBeGreaterThan(1);
    expect(rescore(replay)).toEqual(outcome.scores);
  },
);

test("a war's replay gives its scores, and one that lacks turns is refused", () => {
  const { replay, outcome } = war;
  expect(Math.max(...outcome.scores)).toBeGreaterThan(1);
  expect(rescore(JSON.parse(JSON.stringify(replay)))).toEqual(outcome.scores);
  expect(() => rescore({ ...replay, moves: replay.moves.slice(0, -1) })).toThrow("ends before the game does");
  expect(() => rescore({ ...replay, moves: replay.moves.slice(30) })).toThrow(/orders for \d+ ants/);
});

test.each([0, 5])("a bot that fails on turn %i pays for its hill, and the rest play on", async (turn) => {
  const failing = (view) => (view.turn === turn ? view.no.such : []);
  const { outcome, replay } = await playHere(ants, [() => [], failing, () => []], {
    seed: "s",
    options: { players: 3, turns: 9 },
  });
  expect([outcome, replay.moves.length]).toEqual([
    { reason: expect.stringContaining("the last turn has been played"), scores: [1, 0, 1], ranks: [1, 3, 1] },
    9,
  ]);
  expect(rescore(replay)).toEqual(outcome.scores);
});

test("a seat is told exactly what its ants see, under numbers of its own", () => {
  const met = war.views.map((_, seat) => [seat]);
  const told = war.views.map(() => new Set());
  let hidden = 0;
  playBack(war.replay, ({ map, turn, ants: living, dead, food, hills }) => {
    const { rows, cols } = map.grid;
    const placeOf = (square) => [Math.floor(square / cols), square % cols];
    const gap = (a, b, size) => Math.min(Math.abs(a - b), size - Math.abs(a - b));
    for (const [seat, views] of war.views.entries()) {
      const view = views[turn + 1];
      if (!view) continue;
      const eyes = living.filter(({ owner }) => owner === seat).map(({ square }) => placeOf(square));
      const sees = (square) =>
        eyes.some(
          (eye) =>
            gap(eye[0], Math.floor(square / cols), rows) ** 2 + gap(eye[1], square % cols, cols) ** 2 <= 77,
        );
      const listOf = (pieces, isTold = ({ square }) => sees(square)) =>
        pieces
          .filter(isTold)
          .sort((a, b) => a.square - b.square || a.owner - b.owner)
          .map(({ square, owner }) => {
            if (!met[seat].includes(owner)) met[seat].push(owner);
            return [...placeOf(square), met[seat].indexOf(owner)];
          });
      const water = [...map.water.keys()].filter(
        (each) => map.water[each] && !told[seat].has(each) && sees(each),
      );
      for (const square of water) told[seat].add(square);
      expect(view).toEqual({
        turn: turn + 1,
        settings: views[0].settings,
        water: water.map(placeOf),
        ants: listOf(living),
        hills: listOf(hills.filter(({ isRazed }) => !isRazed)),
        food: [...food]
          .filter(sees)
          .sort((a, b) => a - b)
          .map(placeOf),
        dead: listOf(dead, ({ square, owner }) => owner === seat || sees(square)),
      });
      hidden += living.length - view.ants.length;
    }
  });
  expect(hidden).toBeGreaterThan(1000);
  expect(met.every((own) => own.length > 2)).toBe(true);
});

test("the first view is the same for every seat, and holds nothing of the engine's seed", async () => {
  const [first, ...others] = war.views.map(([view]) => view);
  expect(others).toEqual([first, first, first]);
  expect(first).toEqual({
    ...{ turn: 0, water: [], hills: [], ants: [], food: [], dead: [] },
    settings: {
      ...{ loadtime: 3000, turntime: 1000, rows: expect.any(Number), cols: expect.any(Number), turns: 150 },
      ...{ viewradius2: 77, attackradius2: 5, spawnradius2: 1 },
      player_seed: expect.stringMatching(/^-?\d{1,19}$/),
    },
  });
  const other = await play(4, 1, "12345");
  expect([first.settings.player_seed, "12345"]).not.toContain(other.views[0][0].settings.player_seed);
});

test("the drawing gives the same frames in any order, and a seat's fog hides what it didn't see", () => {
  const names = ["A", "B", "C", "D"];
  const [film, backwards] = [draw(war.replay, names), draw(war.replay, names)];
  const last = war.replay.moves.length;
  const wanted = [0, 1, 60, 100, last].flatMap((move) =>
    film.viewpoints.map((_, viewpoint) => [move, viewpoint]),
  );
  expect(film.viewpoints).toEqual(["Everything", ...names]);
  expect(wanted.map((each) => film.frame(...each))).toEqual(
    wanted
      .toReversed()
      .map((each) => backwards.frame(...each))
      .reverse(),
  );

  const antsIn = ({ shapes }) =>
    shapes
      .filter(({ title }) => names.includes(title))
      .flatMap(({ d }) => d.match(/M\d+ \d+/g))
      .sort();
  const hasFog = ({ shapes }) => shapes.some(({ fill }) => fill === "fog");
  for (const [move, viewpoint] of wanted) {
    const [frame, view] = [film.frame(move, viewpoint), war.views[viewpoint - 1]?.[move + 1]];
    expect(hasFog(frame)).toBe(viewpoint > 0);
    if (view) expect(antsIn(frame)).toEqual(view.ants.map(([row, col]) => `M${col} ${row}`).sort());
  }
  expect(film.frame(0, 0).caption).toContain("A has 1 ant and 1 point");
  expect(film.frame(last, 0).caption).toContain("The game is over");
  expect(draw(war.replay, ["A", "B", "A", "D"]).viewpoints.slice(1)).toEqual(["A 1", "B", "A 3", "D"]);
  expect(film.text(0).match(/[A-D]/g).sort()).toEqual(names);
});

test("a lone survivor's last view leaves out the hills that it is given", () => {
  const map = parseMap(`rows 9\ncols 9\nplayers 2\nm 0...1....${"\nm .........".repeat(8)}`);
  const rules = { ...ants.options.parse({}), viewRadius2: 16, attackRadius2: 1, spawnRadius2: 1 };
  const contest = new Contest(startingWorld(map, rules), {
    loadtime: 1,
    turntime: 1,
    player_seed: "1",
  });
  expect(contest.ask().get(0).hills).toHaveLength(2);
  contest.dropFaulty(new Map([[1, "crashed"]]));
  expect(contest.finish().get(0).hills).toEqual([[0, 0, 0]]);
});
