import { pathToFileURL } from "node:url";
import { coloursOf } from "@hilltop/contract/colours";
import { resultOf, withNames } from "@hilltop/contract/results";
import { bundleForBrowser, type Game, importDrawing, minBotsOf, unrankedEntrants } from "@hilltop/games";
import type { GameRecord } from "@hilltop/match";
import { mean } from "@hilltop/ranking";
import { gridOf } from "../compare/tuning.ts";
import { EXIT, UsageError } from "../exit.ts";
import { LocalArena, type PlayOptions } from "../local/arena.ts";
import { type BuiltBot, isBroken, loadBot, reportBroken, withVariables } from "../local/bots.ts";
import { findGame, findRole } from "../local/catalogue.ts";
import { saveReplay } from "../local/replay-page.ts";
import { problemOf, roleOf } from "../local/roles.ts";
import { seatBots } from "../local/seating.ts";
import { count, explainProblem, report, table, withProgress } from "../terminal/output.ts";

const GAMES = 10;
const LOG_LINES = 10;

interface Options extends PlayOptions {
  role?: string;
  match?: number;
  gameSeed?: string;
  param?: Record<string, string[]>;
  replay: string | false;
}

export async function play(gameId: string, given: string[], options: Options): Promise<void> {
  const game = await findGame(gameId);
  const firstRole = options.role && findRole(game, options.role).id;
  const { match: number, gameSeed } = options;
  const total = gameSeed ? 1 : (options.games ?? Math.min(GAMES, game.defaults.gamesPerMatch));
  const [variables = {}, second] = gridOf(options.param);
  if (second) throw new UsageError("Give each --param one value. `hilltop compare` chooses among several.");
  await using arena = new LocalArena(game, { ...options, games: total });
  // A house bot is built once for each process, so those that will be needed are built beside the user's.
  if (firstRole && given.length === 1)
    seatBots(arena, [{ role: firstRole } as BuiltBot], unrankedEntrants(game)).catch(() => {}); // The real seating reports it.
  const loaded = await arena.inParallel([...given.entries()], ([index, text]) =>
    loadBot(arena, text, options, index === 0 ? firstRole : undefined),
  );
  if (loaded.some(isBroken)) return reportBroken(options, loaded.filter(isBroken));

  const chosen = loaded.filter((bot) => "program" in bot);
  if (chosen[0]) chosen[0] = { ...withVariables(chosen[0], variables), role: firstRole || chosen[0].role };
  // With every other seat taken, the last bot needs no trial.
  const unsure = chosen.filter(({ role }) => !role);
  const entrants = chosen.length > 1 ? Math.max(chosen.length, minBotsOf(game)) : unrankedEntrants(game);
  if (chosen.length >= arena.seats(entrants).length) unsure.pop();
  for (const bot of unsure) bot.role = await roleOf(arena, bot);
  const bots = await seatBots(arena, chosen, entrants);
  const records = await withProgress((show) =>
    arena.play(bots, {
      entrants,
      number,
      gameSeed,
      onGame: ({ number }) => show(`${number}/${total} games`, number / total),
    }),
  );

  const games = records.map(({ number, seed, seats, replay }) => ({
    number,
    seed,
    seats: seats.map(({ transcript: _, ...seat }, index) => ({
      name: bots[index]?.name,
      role: bots[index]?.role,
      ...seat,
    })),
    ...replay,
    reason: replay.reason && withNames(replay.reason, bots),
  }));
  const replay = await saveReplay(
    options.replay,
    game.drawing && (await bundleForBrowser(game.drawing)),
    games,
  );

  const scores = bots.map(({ name, role = "", program, runtimeReason = null }, seat) => {
    const each = records.flatMap(({ seats }) => seats[seat]?.score ?? []);
    const { language, runtime = "isolate" } = program;
    return { name, role, language, runtime, runtimeReason, score: mean(each), scores: each };
  });
  const rows = scores.map(({ name, role, score, scores }) => {
    const better = findRole(game, role).better;
    return [name, role, score.toFixed(2), Math.min(...scores), Math.max(...scores), better];
  });
  const faulty = records.find(({ seats }) => seats.some(({ fault }) => fault));
  if (faulty) process.exitCode = EXIT.botProblem;
  report(options, { game: game.id, seed: arena.seed, bots: scores, games, replay }, [
    ...(await describeGame(game, bots, faulty ?? (records[0] as GameRecord))),
    scores
      .flatMap(({ name, runtimeReason }) => (runtimeReason ? `${name} runs natively. ${runtimeReason}` : []))
      .join("\n"),
    `${count(records.length, "game")} with the seed "${gameSeed ?? arena.seed}"\n${table([["Bot", "Role", "Mean", "Min", "Max", "Better"], ...rows])}`,
    replay ? `Replay: ${pathToFileURL(replay)}` : "",
  ]);
}

/** The last position, with each seat's fault and the end of its log. */
async function describeGame(game: Game, bots: BuiltBot[], { number, replay, seats }: GameRecord) {
  const names = bots.map(({ name }) => name);
  const finishers = seats.map((seat, index) => ({
    ...seat,
    name: names[index] ?? "",
    role: bots[index]?.role ?? "",
  }));
  const draw = game.drawing && (await importDrawing(game.drawing));
  return [
    `Game ${number}, after ${count(replay.moves.length, "move")}`,
    draw?.(replay, names, coloursOf(finishers)).text?.(replay.moves.length) ?? "",
    `${resultOf(finishers)} ${withNames(replay.reason ?? "", finishers)}`.trim(),
    ...seats.flatMap(({ log, fault }, seat) => [
      log && `End of ${names[seat]}'s log:\n${log.trimEnd().split("\n").slice(-LOG_LINES).join("\n")}`,
      fault
        ? `${names[seat]} failed after ${count(fault.move, "move")}. ${explainProblem(problemOf(fault))}`
        : "",
    ]),
  ];
}
