import { advance, MemoryLedger, type SeatResult, type Standings } from "@hilltop/formats";
import { boardOrderOf, makeRandom, minBotsOf, termsOf } from "@hilltop/games";
import { type Fault, type GameRecord, isForfeit, type SeatRecord } from "@hilltop/match";
import { rank } from "@hilltop/ranking";
import type { ShowProgress } from "../terminal/output.ts";
import type { LocalArena } from "./arena.ts";
import type { BuiltBot } from "./bots.ts";
import { describeFaults } from "./faults.ts";
import { problemOf } from "./roles.ts";

type Result = SeatResult & Pick<SeatRecord, "fault">;

export type AdmittedBot = BuiltBot & { role: string; isReference?: boolean };

/** Plays and ranks these bots as a server would. A bot's index stands in for a version's id. */
export async function playTournament(
  arena: LocalArena,
  bots: readonly AdmittedBot[],
  gamesPerBot: number | null,
  show: ShowProgress,
) {
  const { game, settings } = arena;
  const { format } = termsOf(game, settings);
  const botOf = (id: number) => bots[id] as AdmittedBot;
  const ledger = new MemoryLedger<Result>(
    bots.map(({ name, role, isReference }, id) => ({
      id,
      botId: String(id),
      ownerId: "",
      name,
      role,
      isReference,
    })),
    ledgerTermsOf(arena, gamesPerBot),
  );

  let standings = await advance(format, ledger);
  for (let played = 0; played < ledger.matches.length; standings = await advance(format, ledger)) {
    const total = ledger.matches.length + ledger.matchesToCome;
    // In this order, the matches of one bot come together, and so a tile needs few processes.
    const booked = ledger.matches
      .slice(played)
      .sort((a, b) => (a.versionIds[0] ?? 0) - (b.versionIds[0] ?? 0));
    await arena.playAll(
      booked.map((match) => ({
        ...match,
        match,
        bots: match.versionIds.map(botOf),
        isCrowd: match.entrants !== undefined,
      })),
      ({ match }, games) => {
        match.results = resultsOf(games);
        show(`${++played}/${total} matches`, played / total);
      },
    );
  }

  const seats = ledger.matches.flatMap(({ versionIds, results }) =>
    versionIds.map((id, seat) => ({ name: botOf(id).name, seats: results?.[seat] ?? [] })),
  );
  const { figures, disqualified, waitingFor = null } = standings;
  return {
    matches: ledger.matches.length,
    faults: describeFaults(seats),
    leaderboards: boardsOf(arena, bots, standings),
    waitingFor,
    bracket: standings.bracket?.rounds.map(({ name, series }) => ({
      name,
      pairings: series.map(({ versionIds, wins, winner, decidedBy }) => ({
        bots: versionIds.map((id, side) => ({
          botId: botOf(id).name,
          name: botOf(id).name,
          wins: wins[side] ?? 0,
        })),
        winner: winner === null ? null : botOf(winner).name,
        decidedBy,
      })),
    })),
    disqualified: [...disqualified.values()].map(({ versionId, match, seat }) => {
      const games = match.results?.[seat] ?? [];
      const fatal = games.findIndex(({ fault }) => fault?.fatal);
      return {
        name: botOf(versionId).name,
        role: botOf(versionId).role,
        problem: problemOf(games[fatal]?.fault as Fault),
        against: match.versionIds.flatMap((id) => (id === versionId ? [] : botOf(id).name)),
        game: fatal + 1,
      };
    }),
    unopposed: bots.flatMap(({ name, role }, id) =>
      figures.has(id) || disqualified.has(id) ? [] : { name, role },
    ),
  };
}

export function ledgerTermsOf(arena: LocalArena, gamesPerBot: number | null) {
  const { game, settings } = arena;
  const { format, ranking } = termsOf(game, settings);
  return {
    seats: (entrants?: number) => arena.seats(entrants),
    minBots: minBotsOf(game),
    roles: game.roles,
    settings: { ...settings, gamesPerBot, ranking },
    random: (purpose: string) => makeRandom(`${arena.seed} ${purpose}`),
    sharesSeeds: format.sharesSeeds,
  };
}

/** Replays and logs are dropped here, so that a large tournament fits in memory. */
export function resultsOf(games: readonly GameRecord[]): Result[][] {
  return (games[0]?.seats ?? []).map((_, seat) =>
    games.map(({ seats, ending, isCertain = false }) => {
      const { score, rank, tiebreak, fault, error } = seats[seat] as SeatRecord;
      const first = fault ?? error ?? null;
      return {
        score,
        rank,
        tiebreak,
        fault: first && { ...first, view: undefined },
        isForfeit: isForfeit({ seats, ending }, seat),
        isUnscored: ending === "unscored",
        isCertain,
      };
    }),
  );
}

function boardsOf(
  { game, settings }: LocalArena,
  bots: readonly AdmittedBot[],
  { figures }: Standings<unknown>,
) {
  return game.roles.map(({ id: role }) => {
    const order = boardOrderOf(game, role, settings);
    const rowsOf = (references: boolean) =>
      bots.flatMap(({ name, program: { language }, isReference = false, ...bot }, id) => {
        const own = bot.role === role && isReference === references && figures.get(id);
        return own ? { name, language, ...own, tiebreak: order.tiebreak ? own.tiebreak : null } : [];
      });
    const { ranking } = termsOf(game, settings);
    return {
      role,
      ranking,
      better: order.better,
      items: rank(rowsOf(false), order),
      references: rowsOf(true),
    };
  });
}
