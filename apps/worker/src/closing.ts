// What happens to an arena by the clock: its closing is announced, its final run starts, and it becomes final.
import { withPatch } from "@hilltop/games";
import * as store from "@hilltop/store";
import type { Context } from "./context.ts";

/** Any number of workers may call this, at any time. */
export async function tendClosingArenas({ db, games }: Context): Promise<void> {
  for (const seen of await store.findClosingArenas(db)) {
    if (seen.isClosingAnnounced && !(seen.settled && store.isOver(seen))) continue;
    await store.withArena(db, seen.id, async (tx, arena) => {
      if (arena.closed) await store.announceClosed(tx, arena);
      // A settled arena has built and played all that came in time, and has no other rerun.
      if (!arena.settled || !store.isOver(arena)) return;
      const game = games.get(arena.game);
      if (!arena.owesFinalRun) await store.setSettled(tx, arena, true);
      else if (game) {
        const play = withPatch(game, arena.play, { ...arena.finalRun, seed: store.makeSecret("seed") });
        const { id } = await store.beginRerun(tx, arena, game, play);
        await store.updateArena(tx, arena.id, { finalTournamentId: id });
      }
    });
  }
}
