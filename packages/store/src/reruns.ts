import type { PlaySettings } from "@hilltop/contract";
import { bookNext } from "@hilltop/formats";
import { type Game, termsOf } from "@hilltop/games";
import { type ArenaRow, unsettle } from "./arenas.ts";
import type { Tx } from "./db/connect.ts";
import { ledgerOf } from "./ledger.ts";
import { addTournament, type TournamentRow } from "./tournaments.ts";
import { findContenders } from "./versions.ts";

/** The arena must be locked, and have no rerun. */
export async function beginRerun(
  tx: Tx,
  arena: ArenaRow,
  game: Game,
  play: PlaySettings,
): Promise<TournamentRow> {
  const contenders = await findContenders(tx, arena.id);
  const rerun = await addTournament(tx, {
    arenaId: arena.id,
    phase: "rerun",
    play: JSON.stringify(play),
    previousSeed: JSON.stringify(arena.play.seed),
    rulesVersion: game.rulesVersion,
    lastVersionId: contenders.at(-1)?.id ?? 0,
  });
  // The next revision would book it too, but the rerun's progress should be right from the first answer.
  await bookNext(termsOf(game, play).format, ledgerOf({ tx, tournament: rerun, game, contenders }));
  await unsettle(tx, arena);
  return rerun;
}
