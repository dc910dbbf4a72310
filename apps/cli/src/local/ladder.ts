import { stepLadder } from "@hilltop/ranking";
import type { ShowProgress } from "../terminal/output.ts";
import type { LocalArena } from "./arena.ts";
import { describeFaults } from "./faults.ts";
import { boardsOf, type Entrant, resultOf, type SeatResult } from "./results.ts";

/** Plays round after round until the ladder settles, as a server's rerun does. */
export async function playLadder(
  arena: LocalArena,
  entrants: readonly Entrant[],
  gamesPerBot: number | null,
  show: ShowProgress,
) {
  const played: SeatResult[][] = [];
  for (let incumbents = new Set<number>(); ; ) {
    const step = stepLadder({
      contenders: entrants,
      incumbents,
      matches: played.map((seats) => ({
        versionIds: seats.map(({ versionId }) => versionId),
        ranks: seats.map(({ ranks }) => ranks),
        blocked: false,
      })),
      faults: played.flat().filter(({ failure }) => failure),
      seats: arena.seats.length,
      gamesPerMatch: arena.settings.gamesPerMatch,
      gamesPerBot,
      seed: arena.seed,
    });
    if (step.round.length === 0) {
      return {
        matches: played.length,
        faults: describeFaults(played.flat()),
        ...boardsOf(arena.game, entrants, step, (id) => step.standings.get(id)),
      };
    }

    const total = played.length + step.round.length + step.matchesToCome;
    const round = await arena.inParallel(
      [...step.round.entries()],
      async ([index, { versionIds }]) => {
        const bots = versionIds.map((id) => entrants[id - 1] as Entrant);
        return resultOf(bots, await arena.play(bots, { number: played.length + 1 + index }));
      },
      (done) => show(`${played.length + done}/${total} matches`, (played.length + done) / total),
    );
    played.push(...round);
    incumbents = step.members;
  }
}
