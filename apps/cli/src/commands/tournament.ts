import { describePairing } from "@hilltop/contract/pairings";
import { fatalFaultsOf } from "@hilltop/games";
import { EXIT } from "../exit.ts";
import { LocalArena, type PlayOptions } from "../local/arena.ts";
import { type BrokenBot, buildPath, houseBot, isBroken, loadBot } from "../local/bots.ts";
import { findGame } from "../local/catalogue.ts";
import { type FoundBot, findBots, userPath } from "../local/files.ts";
import { problemOf, roleOf, tryOut } from "../local/roles.ts";
import { type AdmittedBot, playTournament } from "../local/tournament.ts";
import { count, describeBoard, describeProblem, inline, report, withProgress } from "../terminal/output.ts";

interface Options extends PlayOptions {
  house?: boolean;
  gamesPerBot?: number;
  reference?: string[];
}

export async function tournament(gameId: string, folder: string, options: Options): Promise<void> {
  const game = await findGame(gameId);
  await using arena = new LocalArena(game, options);
  const found = findBots(
    userPath(folder),
    game.roles.map(({ id }) => id),
  );

  const result = await withProgress(async (show) => {
    const entries = await arena.inParallel(
      found,
      (bot) => admit(arena, bot, options),
      (done) => show(`${done}/${found.length} bots built`, done / found.length),
    );
    const house = await arena.inParallel(options.house ? game.houseBots : [], async (bot) => ({
      ...(await houseBot(game, bot)),
      role: bot.role,
    }));
    const references = await arena.inParallel(options.reference ?? [], async (text) => {
      const bot = await loadBot(arena, text, options);
      return isBroken(bot) ? bot : { ...bot, role: await roleOf(arena, bot), isReference: true };
    });
    const bots = [...entries, ...house, ...references].filter((bot) => "program" in bot);
    const ranked = await playTournament(arena, bots, options.gamesPerBot ?? null, show);
    return { ...ranked, rejected: [...entries, ...references].filter(isBroken) };
  });

  const { matches, leaderboards, rejected, disqualified, unopposed } = result;
  const { seed, settings } = arena;
  if (leaderboards.every(({ items }) => items.length === 0)) process.exitCode = EXIT.botProblem;
  report(options, { game: game.id, seed, settings, ...result }, [
    `${game.title}: ${count(matches, "match", "matches")} of ${count(settings.gamesPerMatch, "game")}, with the seed "${seed}"`,
    ...(result.bracket ?? []).map(({ name, pairings }) =>
      section(
        name,
        pairings.map((each) => describePairing(each)),
      ),
    ),
    ...leaderboards.map(describeBoard),
    result.waitingFor ?? "",
    section(
      "Rejected",
      rejected.map(({ name, problem }) => `${name}: ${describeProblem(problem)}`),
    ),
    section(
      "Disqualified",
      disqualified.map(
        ({ name, against, game, problem }) =>
          `${name}, in game ${game} against ${against.join(", ")}: ${describeProblem(problem)}`,
      ),
    ),
    result.faults.join("\n"),
    section(
      "Without an opponent (--house adds the house bots)",
      unopposed.map(({ name, role }) => `${name} (${role})`),
    ),
  ]);
}

async function admit(arena: LocalArena, found: FoundBot, options: Options): Promise<AdmittedBot | BrokenBot> {
  const bot = await buildPath(arena, found, options);
  if (isBroken(bot)) return bot;
  const { name, role: known } = bot;
  if (known && fatalFaultsOf(arena.game, arena.settings.onFault).length === 0) return { ...bot, role: known };
  const trial = await tryOut(arena, { ...bot, role: known });
  return trial.fault?.fatal ? { name, problem: problemOf(trial.fault) } : { ...bot, role: trial.role };
}

const section = (heading: string, lines: string[]): string =>
  lines.length === 0 ? "" : [heading, ...lines.map(inline)].join("\n  ");
