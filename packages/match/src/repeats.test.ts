import { builtInGames } from "@hilltop/games";
import { lacks, programOf } from "@hilltop/sandbox/testing";
import { expect, test } from "vitest";
import { buildHouseBot } from "./house.ts";
import { playMatch } from "./match.ts";
import { game, settings } from "./testing.ts";

const kit = new URL("kit/", game.folder);
const filler = await buildHouseBot(
  game,
  game.houseBots.find(({ name }) => name === "Fill Catcher"),
);
const missing = { java: await lacks("java"), c: await lacks("c") };

/** Cats that take the first free step, and from their 30th move on the free step with the number `pick`. */
const CATS = {
  js: (pick) => `let turn = 0;
    function takeTurn(field) {
      const free = field.STEPS.filter((step) => field.isValidMove(step));
      return free[++turn < 30 ? 0 : Math.floor(${pick}) % free.length];
    }`,
  py: (pick) => `import time
turn = 0
def take_turn(field):
    global turn
    turn += 1
    open("notes.txt", "w").close()
    free = [step for step in field.STEPS if field.is_valid_move(step)]
    return free[0 if turn < 30 else int(${pick}) % len(free)]`,
  lua: (pick) => `local turn = 0
    function take_turn(field)
      turn = turn + 1
      local free = {}
      for _, step in ipairs(field.STEPS) do if field:is_valid_move(step) then free[#free + 1] = step end end
      return free[turn < 30 and 1 or 1 + (${pick}) // 1 % #free]
    end`,
  java: (pick) => `import java.util.*;
    public class Bot {
      static final int[][] STEPS = {{-1, 1}, {0, 1}, {-1, 0}, {1, 0}, {0, -1}, {1, -1}};
      static int turn;
      public int[] takeTurn(Field field) {
        List<int[]> free = new ArrayList<>();
        for (int[] step : STEPS) if (field.isValidMove(step)) free.add(step);
        int[] first = STEPS[0];
        STEPS[0] = STEPS[1];
        STEPS[1] = first;
        return free.get(++turn < 30 ? 0 : Math.floorMod((long) (${pick}), free.size()));
      }
    }`,
  c: (pick) => `#include <stdio.h>
    #include <time.h>
    int main(void) {
      char cells[200];
      int steps[6][2] = {{-1, 1}, {0, 1}, {-1, 0}, {1, 0}, {0, -1}, {1, -1}};
      scanf("%*s %*d");
      for (int turn = 1; scanf("%s", cells) == 1; turn++) {
        int cat = 0, step = turn < 30 ? 0 : (${pick}) % 6;
        while (cells[cat] != 'C') cat++;
        while (cells[(cat / 11 + steps[step][0] + 11) % 11 * 11 + (cat + steps[step][1] + 11) % 11] != '.') step = (step + 1) % 6;
        printf("%d %d\\n", steps[step][0], steps[step][1]);
        fflush(stdout);
      }
    }`,
};

async function play(match) {
  let played = 0;
  const referee = (table) => ++played && match.game.referee(table);
  const records = await playMatch({ ...match, game: { ...match.game, referee }, seed: "s" });
  const results = records.map(({ seats, ...rest }) => ({
    ...rest,
    seats: seats.map(({ turns: _, ...seat }) => seat),
  }));
  return { played, results };
}

const matchOf = async (extension, pick) => ({
  game,
  players: [await programOf({ [`Bot.${extension}`]: CATS[extension](pick) }, kit), filler],
  settings: { ...settings, gamesPerMatch: 4 },
});

test.for([
  ["js", "1", 1],
  ["js", "6 * Math.random()", 4],
  ["py", "1", 1],
  ["py", "__import__('random').randrange(6)", 4],
  ["py", "__import__('os').urandom(1)[0]", 4],
  ["lua", "1", 1],
  ["lua", "math.random(6)", 4],
  ["java", "1", 1],
  ["java", "turn < 999 ? 1 : Math.random()", 1],
  ["java", "new Random().nextInt(6)", 4],
  ["c", "1", 1],
  ["c", "time(0)", 4],
])(
  "a %s bot whose late moves follow %s plays %i of 4 games, for the same results",
  async ([extension, pick, count], { skip }) => {
    skip(missing[extension] === true);
    const match = await matchOf(extension, pick);
    const [short, full] = [await play(match), await play({ ...match, shortcuts: { playOnce: false } })];
    expect([short.played, full.played]).toEqual([count, 4]);
    expect(short.results).toEqual(full.results);
    expect(new Set(full.results.map(({ replay }) => String(replay.moves))).size > 1).toBe(count > 1);
  },
);

test.for([
  ["js", "0 * Date.now()"],
  ["js", "0 * performance.now()"],
  ["py", "0 * time.time()"],
  ["py", "0 * time.process_time()"],
  ["lua", "0 * os.clock()"],
  ["java", "0 * System.nanoTime()"],
  ["java", "0 * field.hashCode()"],
  ["java", '0 * ("" + field).length()'],
  ["java", "new HashSet<>(free).size()"],
])("a %s bot that looks at %s plays every game", async ([extension, pick], { skip }) => {
  skip(missing[extension] === true);
  expect((await play(await matchOf(extension, pick))).played).toBe(4);
});

test("so does a game that has chance of its own", async () => {
  const ants = builtInGames.get("ants");
  const idle = await programOf("const takeTurn = () => [];");
  const short = { ...ants.defaults, gamesPerMatch: 2, options: { turns: 1 } };
  expect((await play({ game: ants, players: [idle, idle], settings: short })).played).toBe(2);
});
