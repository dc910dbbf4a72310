import { unrankedEntrants } from "@hilltop/games";
import { mean } from "@hilltop/ranking";
import { UsageError } from "../exit.ts";
import { LocalArena, type PlayOptions } from "../local/arena.ts";
import { type BuiltBot, houseBot, isBroken, loadBot, reportBroken } from "../local/bots.ts";
import { findGame, findRole } from "../local/catalogue.ts";
import { describeFaults } from "../local/faults.ts";
import { type PairedTest, pairedTest } from "../local/paired-test.ts";
import { problemOf, roleOf } from "../local/roles.ts";
import { seatBots } from "../local/seating.ts";
import { yardstickOf } from "../local/yardstick.ts";
import { count, report, table, withProgress } from "../terminal/output.ts";

const FEWEST_GAMES = 20;

interface Options extends PlayOptions {
  role?: string;
  against?: string[];
}

export async function compare(
  gameId: string,
  oldBot: string,
  newBot: string,
  options: Options,
): Promise<void> {
  const game = await findGame(gameId);
  const games = options.games ?? Math.max(FEWEST_GAMES, game.defaults.gamesPerMatch);
  await using arena = new LocalArena(game, { ...options, games });
  if (games < 2) throw new UsageError("It takes at least 2 games to tell a difference from chance.");
  const given = [oldBot, newBot, ...(options.against ?? [])];
  const loaded = await arena.inParallel(given, async (name) => ({
    ...(await loadBot(arena, name, options)),
    name,
  }));
  if (loaded.some(isBroken)) return reportBroken(options, loaded.filter(isBroken));

  const [old, fresh, ...rivals] = loaded as BuiltBot[] as [BuiltBot, BuiltBot, ...BuiltBot[]];
  const { id: role } = findRole(game, options.role ?? fresh.role ?? (await roleOf(arena, old)));
  const stranger = [old, fresh].find((bot) => bot.role && bot.role !== role);
  if (stranger) throw new UsageError(`${stranger.name} plays ${stranger.role}, and not ${role}.`);
  const seats = arena.seats(unrankedEntrants(game));
  const house = game.houseBots.filter((bot) => seats.toSpliced(seats.indexOf(role), 1).includes(bot.role));
  const met = options.against ? rivals : await arena.inParallel(house, (bot) => houseBot(game, bot));
  const opponents = seats.length === 1 ? [undefined] : met;
  if (opponents.length === 0)
    throw new UsageError(`${game.title} has no house bots. Give some with --against.`);

  const pairings = opponents.flatMap((opponent) => [old, fresh].map((bot) => ({ bot, opponent })));
  const matches = await withProgress((show) =>
    arena.inParallel(
      pairings,
      ({ bot, opponent }) => playAgainst(arena, { ...bot, role }, opponent),
      (done) => show(`${done}/${pairings.length} matches`, done / pairings.length),
    ),
  );
  const problems = matches.flatMap((match) => match.problems);
  if (problems.length > 0) {
    const firsts = problems.filter(({ bot }, index) => problems.findIndex((p) => p.bot === bot) === index);
    return reportBroken(
      options,
      firsts.map(({ name, problem }) => ({ name, problem })),
    );
  }

  const { measure, better, valuesOf } = yardstickOf(
    game,
    role,
    matches.map(({ seats }) => seats),
  );
  const scores = opponents.map((opponent, index) => {
    const [before = [], after = []] = matches
      .slice(2 * index, 2 * index + 2)
      .map(({ seats }) => valuesOf(seats));
    return { name: opponent?.name ?? "Alone", before, after };
  });
  // Games of one number share a seed, so there is one independent sample for each number.
  const differences = Array.from({ length: games }, (_, number) =>
    mean(scores.map(({ before, after }) => (after[number] as number) - (before[number] as number))),
  );
  const test = pairedTest(differences, better);
  const rows = scores.map(({ name, before, after }) => ({ name, old: mean(before), new: mean(after) }));
  const overall = { old: mean(rows.map((row) => row.old)), new: mean(rows.map((row) => row.new)) };
  const lines = [...rows, { name: "All", ...overall }].map((row) => [
    row.name,
    row.old.toFixed(2),
    row.new.toFixed(2),
    signed(row.new - row.old),
  ]);
  const faults = describeFaults(
    pairings.map(({ bot }, index) => ({ name: bot.name, seats: matches[index]?.seats ?? [] })),
  );
  const data = {
    game: game.id,
    role,
    measure,
    better,
    seed: arena.seed,
    games,
    ...overall,
    ...test,
    opponents: rows,
    faults,
  };
  report(options, data, [
    `${oldBot} (old) and ${newBot} (new) as ${role}, ${count(games, "game")} against each opponent; a ${better} ${measure} is better`,
    table([["Opponent", "Old", "New", "Change"], ...lines]),
    describeVerdict(test),
    ...faults,
  ]);
}

async function playAgainst(arena: LocalArena, bot: BuiltBot, opponent: BuiltBot | undefined) {
  const entrants = unrankedEntrants(arena.game);
  const bots = await seatBots(arena, opponent ? [bot, opponent] : [bot], entrants);
  const records = await arena.play(bots, { entrants });
  const seat = bots.findIndex(({ role }) => role === bot.role);
  const problems = bots.flatMap(({ name }, index) => {
    const fault = records.at(-1)?.seats[index]?.fault;
    const where = `game ${records.length}${opponent ? ` against ${index === seat ? opponent.name : bot.name}` : ""}`;
    return fault?.fatal ? [{ bot: name, name: `${name}, in ${where}`, problem: problemOf(fault) }] : [];
  });
  return { seats: records.flatMap(({ seats }) => seats[seat] ?? []), problems };
}

const signed = (value: number): string => (value < 0 ? "" : "+") + value.toFixed(2);

function describeVerdict({ verdict, difference, ci95, p }: PairedTest): string {
  if (verdict === "same") return "No difference: they score the same on every seed.";
  const evidence = `95% interval ${ci95.map(signed).join(" to ")}, p ${p < 0.001 ? "< 0.001" : `= ${p.toFixed(3)}`}`;
  return verdict === "unclear"
    ? `Too close to call: ${signed(difference)} a game may be chance (${evidence}). More --games would narrow it.`
    : `The new bot is ${verdict}, by ${Math.abs(difference).toFixed(2)} a game (${evidence}).`;
}
