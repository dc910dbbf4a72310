import { leekDuel } from "@hilltop/games/leek-duel/game";
import { playMatch } from "@hilltop/match";
import { programOf } from "@hilltop/sandbox/testing";

const KIT = new URL("kit/", leekDuel.folder);

const LOOPS = {
  javascript: (call: string) => ({ "bot.js": `for (;;) ${call};` }),
  python: (call: string) => ({ "bot.py": `while True: ${call}` }),
  lua: (call: string) => ({ "bot.lua": `while true do ${call} end` }),
};

type Language = keyof typeof LOOPS;

/** Wall microseconds for a call, in the real sandbox. The line of sight is 8 cells long, a magnum's range. */
export async function leekQueryMicros(
  language: Language,
): Promise<{ getOperations: number; lineOfSight: number }> {
  return {
    getOperations: await callMicros(language, "getOperations()", { cost: 1, calls: 2_000_000 }),
    lineOfSight: await callMicros(language, "lineOfSight(306, 447)", { cost: 31, calls: 50_000 }),
  };
}

/** From the end of a match's first game to the end of its second, in which the bot spends one turn's budget. */
async function callMicros(
  language: Language,
  call: string,
  { cost, calls }: { cost: number; calls: number },
): Promise<number> {
  const players = [await programOf(LOOPS[language](call), KIT), await programOf("getTurn();", KIT)];
  const options = { rounds: 1, operations: cost * calls };
  const settings = { ...leekDuel.defaults, gamesPerMatch: 2, moveCpuMs: 60_000, options };
  const ends: number[] = [];
  const onGame = () => ends.push(performance.now());
  const games = await playMatch({ game: leekDuel, players, settings, seed: "bench", onGame });
  if (!games.every(({ replay }) => replay.moves.some((move) => `${move}` === "end,operations")))
    throw new Error(`The ${language} loop of ${call} ended before its operations did.`);
  return (1000 * ((ends[1] as number) - (ends[0] as number))) / calls;
}
