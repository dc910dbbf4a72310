import { allPairings, chooseField, countMatch, emptyTally, summarise } from "@hilltop/ranking";
import type { ShowProgress } from "../terminal/output.ts";
import type { LocalArena } from "./arena.ts";
import { describeFaults } from "./faults.ts";
import { boardsOf, type Entrant, resultOf } from "./results.ts";

/** Plays every pairing, and ranks by the server's rules. */
export async function playRoundRobin(arena: LocalArena, entrants: readonly Entrant[], show: ShowProgress) {
  const pairings = allPairings(entrants, arena.seats);
  const matches = await arena.inParallel(
    pairings,
    async (pairing) => resultOf(pairing, await arena.play(pairing)),
    (done) => show(`${done}/${pairings.length} matches`, done / pairings.length),
  );
  const seats = matches.flat();
  const field = chooseField({
    contenders: entrants,
    incumbents: new Set(),
    played: new Map(seats.map(({ versionId }) => [versionId, entrants.length])),
    building: [],
    unfinished: [],
    faults: seats.filter(({ failure }) => failure),
  });

  const counted = seats.filter(({ versionIds }) => versionIds.every((id) => field.members.has(id)));
  const seatsOf = Map.groupBy(counted, ({ versionId }) => versionId);
  const boards = boardsOf(arena.game, entrants, field, (id) => {
    const tally = emptyTally();
    for (const seat of seatsOf.get(id) ?? []) countMatch(tally, seat, 1);
    return tally.matches === 0 ? undefined : summarise(tally);
  });
  return { matches: matches.length, faults: describeFaults(seats), ...boards };
}
