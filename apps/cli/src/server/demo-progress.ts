import { setTimeout as sleep } from "node:timers/promises";
import { scoreStyleOf } from "@hilltop/contract";
import { termsOf } from "@hilltop/games";
import * as store from "@hilltop/store";
import { describeProgress, ProgressLine } from "../terminal/progress-line.ts";
import { DEMO_ARENAS } from "./demo.ts";
import type { Shared } from "./parts.ts";

const POLL_MS = 400;

/** Follows the demo arenas that have work left, and says who leads once each has settled. */
export async function reportDemo({ db, games }: Shared, url: string, signal: AbortSignal): Promise<void> {
  const { items } = await store.listArenas(db, { limit: DEMO_ARENAS.length });
  for (let arena of items.filter(
    ({ slug, settled }) => !settled && DEMO_ARENAS.some((demo) => demo.slug === slug),
  )) {
    const line = new ProgressLine(process.stdout);
    try {
      while (!arena.settled) {
        const progress = await store.arenaProgress(db, arena);
        line.show(
          `${arena.title}: ${describeProgress(progress)}`,
          progress.matchesDone / progress.matchesTotal,
        );
        await sleep(POLL_MS, undefined, { signal });
        arena = await store.findArena(db, { id: arena.id });
      }
    } finally {
      line.clear();
    }
    console.log(`${arena.title} is ranked: ${url}/arenas/${arena.slug}`);
    for (const { id: role } of games.get(arena.game)?.roles ?? []) {
      const [leader] = (await store.loadBoard(db, arena.id, arena.revision, role)).items;
      if (leader)
        console.log(
          `  Best ${role}: ${leader.name}, ${scoreStyleOf(termsOf(arena.outline, arena.play).ranking).showScore(leader.score)}`,
        );
    }
  }
}
