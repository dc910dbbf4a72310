import { advance, formatOf, type Standings } from "@hilltop/formats";
import { boardOrderOf, type Game } from "@hilltop/games";
import type { Fault, GameRecord, SeatRecord } from "@hilltop/match";
import { rank } from "@hilltop/ranking";
import type { ShowProgress } from "../terminal/output.ts";
import type { LocalArena } from "./arena.ts";
import type { BuiltBot } from "./bots.ts";
import { describeFaults } from "./faults.ts";
import { type LocalFault, MemoryLedger, type SeatResult } from "./ledger.ts";
import { problemOf } from "./roles.ts";

export type AdmittedBot = BuiltBot & { role: string };

/** Plays and ranks these bots as a server would. A bot's index stands in for a version's id. */
export async function playTournament(
  arena: LocalArena,
  bots: readonly AdmittedBot[],
  gamesPerBot: number | null,
  show: ShowProgress,
) {
  const format = formatOf(arena.game);
  const botOf = (id: number) => bots[id] as AdmittedBot;
  const ledger = new MemoryLedger(
    bots.map(({ role }, id) => ({ id, botId: String(id), ownerId: "", role })),
    {
      seats: arena.seats,
      settings: { ...arena.settings, gamesPerBot },
      seed: arena.seed,
      sharesSeeds: format.sharesSeeds,
    },
  );

  let standings = await advance(format, ledger);
  for (let played = 0; played < ledger.matches.length; standings = await advance(format, ledger)) {
    const total = ledger.matches.length + ledger.matchesToCome;
    await arena.inParallel(
      ledger.matches.slice(played),
      async (match) => {
        match.results = resultsOf(await arena.play(match.versionIds.map(botOf), { number: match.number }));
      },
      (done) => show(`${played + done}/${total} matches`, (played + done) / total),
    );
    played = ledger.matches.length;
  }

  const seats = ledger.matches.flatMap(({ versionIds, results }) =>
    versionIds.map((id, seat) => ({ name: botOf(id).name, seats: results?.[seat] ?? [] })),
  );
  const { figures, disqualified } = standings;
  return {
    matches: ledger.matches.length,
    faults: describeFaults(seats),
    leaderboards: boardsOf(arena.game, bots, standings),
    disqualified: [...disqualified.values()].map(({ versionId, match, seat }) => ({
      name: botOf(versionId).name,
      role: botOf(versionId).role,
      problem: problemOf(match.results?.[seat]?.at(-1)?.fault as Fault),
      against: match.versionIds.flatMap((id) => (id === versionId ? [] : botOf(id).name)),
      game: match.results?.[seat]?.length,
    })),
    unopposed: bots.flatMap(({ name, role }, id) =>
      figures.has(id) || disqualified.has(id) ? [] : { name, role },
    ),
  };
}

/** Replays and logs are dropped here, so that a large tournament fits in memory. */
function resultsOf(games: readonly GameRecord[]): SeatResult[][] {
  return (games[0]?.seats ?? []).map((_, seat) =>
    games.map(({ seats, ending }) => {
      const { score, rank, tiebreak, fault, error } = seats[seat] as SeatRecord;
      const first = fault ?? error ?? null;
      return {
        score,
        rank,
        tiebreak,
        fault: first && { ...first, view: undefined },
        isForfeit: ending === "unscored" && !!fault,
      };
    }),
  );
}

function boardsOf(game: Game, bots: readonly AdmittedBot[], { figures }: Standings<LocalFault>) {
  return game.roles.map(({ id: role }) => {
    const order = boardOrderOf(game, role);
    const items = bots.flatMap(({ name, program: { language }, ...bot }, id) => {
      const own = bot.role === role && figures.get(id);
      return own ? { name, language, ...own, tiebreak: order.tiebreak ? own.tiebreak : null } : [];
    });
    return { role, better: order.better, items: rank(items, order) };
  });
}
