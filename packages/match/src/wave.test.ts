import { BotProcess } from "@hilltop/sandbox";
import { lacks, programOf } from "@hilltop/sandbox/testing";
import { afterEach, expect, test, vi } from "vitest";
import { playMatch } from "./match.ts";
import { botOf, DROP, game, STEP, settings } from "./testing.ts";

const GAMES = 10;
const turn = vi.spyOn(BotProcess.prototype, "turn");
afterEach(() => turn.mockClear());

const withoutTimes = (records) =>
  JSON.parse(JSON.stringify(records, (key, value) => (key === "cpuMs" ? undefined : value)));

/** Plays a match, and then each of its games as a match of its own, which leaves no room for a wave. */
async function bothWays(cat, changes = {}) {
  const programs = [typeof cat === "string" ? await botOf(cat) : cat, await botOf(DROP)];
  const play = (firstGame, gamesPerMatch) =>
    playMatch({ game, programs, settings: { ...settings, ...changes, gamesPerMatch }, seed: "s", firstGame });
  const together = await play(1, GAMES);
  const trips = turn.mock.calls.filter(([{ isTrip }]) => isTrip).length;
  const alone = await Array.fromAsync(together, ({ number }) => play(number, number));
  expect(withoutTimes(together)).toEqual(withoutTimes(alone.flat()));
  return { games: together, trips };
}

/** With this seed, the cat's first draw starts with a 7 in game 4, and in none before it. */
const inSomeGames = (deed) => `if (turn === 1) globalThis.isDue = Math.floor(10 * Math.random()) === 7;
  if (isDue && turn === 3) { ${deed} }
  ${STEP}`;

test("games in a wave keep their own state, chance and logs", async () => {
  const { games, trips } = await bothWays(`Array.prototype.seen = ([].seen ?? 0) + 1;
    console.log([].seen, turn, Math.random(), "é".repeat(100));
    ${STEP}`);
  expect(games).toHaveLength(GAMES);
  expect(games.some(({ seats }) => seats[0].log.includes("[log cut"))).toBe(true);
  expect(trips).toBeGreaterThan(0);
});

test.each([
  ["error", "throw new Error('Late');"],
  ["illegal-move", "return [0, 0];"],
  ["timeout", "for (;;);"],
  ["memory", "const all = []; for (;;) all.push(new Array(1e6).fill(1));"],
])("a fault of the kind %s in a wave is that of the game played alone", async (kind, deed) => {
  const { games, trips } = await bothWays(inSomeGames(deed), { moveCpuMs: kind === "memory" ? 2000 : 200 });
  expect(games.map(({ seats }) => seats[0].fault?.kind)).toEqual([undefined, undefined, undefined, kind]);
  expect(trips).toBeGreaterThan(0);
});

test("a bot isn't blamed when its games only fit into memory one at a time", async () => {
  const { games, trips } = await bothWays(`globalThis.table ??= new Uint8Array(40e6); ${STEP}`);
  expect(games.map(({ seats }) => seats[0].fault)).toEqual(Array(GAMES).fill(null));
  expect(trips).toBeGreaterThan(0);
});

const javaCat = (deed) =>
  programOf(
    {
      "Bot.java": `public class Bot {
        static final int[][] STEPS = {{-1, 1}, {0, 1}, {-1, 0}, {1, 0}, {0, -1}, {1, -1}};
        static int turn;
        final java.util.Random own = new java.util.Random();
        public int[] takeTurn(Field field) {
          int[] first = STEPS[0];
          int other = (++turn + own.nextInt(2) + (int) (2 * Math.random())) % 6;
          STEPS[0] = STEPS[other];
          STEPS[other] = first;
          ${deed}
          for (int[] step : STEPS) if (field.isValidMove(step)) return step;
          return null;
        }
      }`,
    },
    new URL("kit/", game.folder),
  );

test.skipIf(await lacks("java")).each([
  ["changes its static fields", "", true],
  ["prints", "System.out.println(turn);", false],
])("a Java bot that %s plays the same games in a wave", async (_, deed, staysOnTracks) => {
  const { games, trips } = await bothWays(await javaCat(deed));
  expect(games).toHaveLength(GAMES);
  expect(trips).toBeGreaterThan(0);
  expect(trips > 100).toBe(staysOnTracks);
});
