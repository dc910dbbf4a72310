import type { GameRecord } from "@hilltop/match";
import { allPairings, chooseField, countMatch, emptyTally, rank, summarise } from "@hilltop/ranking";
import type { Program } from "@hilltop/sandbox";
import type { ShowProgress } from "../terminal/output.ts";
import type { LocalArena } from "./arena.ts";
import { problemOf } from "./roles.ts";

export interface Admitted {
  name: string;
  role: string;
  program: Program;
}

type Entrant = Admitted & { id: number; botId: string };

/** Replays and logs are dropped here, so that a large tournament fits in memory. */
function resultOf(bots: readonly Entrant[], games: readonly GameRecord[]) {
  const versionIds = bots.map(({ id }) => id);
  return bots.map((bot, seat) => {
    const records = games.flatMap((game) => game.seats[seat] ?? []);
    const fault = records.at(-1)?.fault;
    return {
      versionId: bot.id,
      versionIds,
      scores: records.map(({ score }) => score),
      tiebreaks: records.map(({ tiebreak }) => tiebreak ?? 0),
      failure: fault?.fatal && {
        name: bot.name,
        role: bot.role,
        problem: problemOf(fault),
        against: bots.filter((other) => other !== bot).map(({ name }) => name),
        game: games.length,
      },
    };
  });
}

/** Plays every pairing, and ranks by the server's rules. */
export async function playRoundRobin(arena: LocalArena, bots: readonly Admitted[], show: ShowProgress) {
  const { game } = arena;
  const entrants = bots.map((bot, index) => ({ ...bot, id: index + 1, botId: String(index + 1) }));
  const pairings = allPairings(entrants, arena.seats);
  const matches = await arena.inParallel(
    pairings,
    async (pairing) => resultOf(pairing, await arena.play(pairing)),
    (done) => show(`${done}/${pairings.length} matches`, done / pairings.length),
  );
  const seats = matches.flat();
  const { members, disqualified } = chooseField({
    contenders: entrants,
    incumbents: new Set(),
    played: new Map(seats.map(({ versionId }) => [versionId, entrants.length])),
    building: [],
    unfinished: [],
    faults: seats.filter(({ failure }) => failure),
  });

  const counted = seats.filter(({ versionIds }) => versionIds.every((id) => members.has(id)));
  const seatsOf = Map.groupBy(counted, ({ versionId }) => versionId);
  const standings = entrants.flatMap(({ id, name, role, program }) => {
    const tally = emptyTally();
    for (const seat of seatsOf.get(id) ?? []) countMatch(tally, seat, 1);
    return tally.matches === 0 ? [] : [{ name, role, language: program.language, ...summarise(tally) }];
  });
  return {
    matches: matches.length,
    leaderboards: game.roles.map(({ id: role, better }) => {
      const own = standings.filter((standing) => standing.role === role);
      const items = rank(own, { better, tiebreak: game.tiebreak });
      return {
        role,
        better,
        items: items.map(({ role: _role, ...item }) => ({
          ...item,
          tiebreak: game.tiebreak ? item.tiebreak : null,
        })),
      };
    }),
    disqualified: [...disqualified.values()].flatMap(({ failure }) => failure || []),
    unopposed: entrants
      .filter(({ id }) => !seatsOf.has(id) && !disqualified.has(id))
      .map(({ name, role }) => ({ name, role })),
  };
}
