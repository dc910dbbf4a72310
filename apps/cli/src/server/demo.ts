import { type Game, type Games, houseBotFiles } from "@hilltop/games";
import * as store from "@hilltop/store";

interface DemoArena {
  slug: string;
  game: string;
  /** Fewer than a real contest's, so that the leaderboards are there within the first minute. */
  gamesPerMatch: number;
}

export const DEMO_ARENAS: readonly DemoArena[] = [{ slug: "demo", game: "catch-the-cat", gamesPerMatch: 4 }];

/** Fills a new database with the demo, if `wanted`. A database that has been started before is left alone. */
export function offerDemo(db: store.Db, games: Games, wanted: boolean): Promise<void> {
  return db.transaction().execute(async (tx) => {
    if (!(await store.claimFirstStart(tx)) || !wanted) return;
    for (const arena of DEMO_ARENAS) await addDemoArena(tx, arena, games.get(arena.game) as Game);
  });
}

async function addDemoArena(tx: store.Tx, { slug, gamesPerMatch }: DemoArena, game: Game): Promise<void> {
  const arenaId = await store.createArena(tx, slug, game, {
    title: `${game.title} (demo)`,
    // One seed everywhere, so that every demo ends in the same leaderboards.
    settings: store.applySettings(game, store.defaultSettings(game), {
      gamesPerMatch,
      seed: "demo",
      publicSources: true,
    }),
  });
  const user = await store.builtInUser(tx, "house");
  for (const bot of game.houseBots) {
    const files = Object.entries(houseBotFiles(game, bot)).map(
      ([path, text]) => [path, Buffer.from(text)] as const,
    );
    const source = { language: "typescript", entry: bot.file, files: new Map(files) } as const;
    await store.submitBot(tx, arenaId, bot, { user, source, description: bot.description });
  }
}
