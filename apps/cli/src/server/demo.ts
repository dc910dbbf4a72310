import { applyIn, createArena, submit } from "@hilltop/api";
import { LIMITS, type Settings } from "@hilltop/contract";
import { type Game, type Games, houseBotSource, termsOf } from "@hilltop/games";
import * as store from "@hilltop/store";

interface DemoArena {
  slug: string;
  game: string;
  /** Less play than a real contest's, so that the first leaderboards are there within a minute. */
  settings: Partial<Settings>;
  title?: string;
  /** How often each house bot is entered, for a game that needs a crowd. */
  copies?: number;
}

/** The demo's arenas, in the order in which they are played. */
export const DEMO_ARENAS: readonly DemoArena[] = [
  { slug: "demo", game: "catch-the-cat", settings: { gamesPerMatch: 4 } },
  { slug: "demo-ants", game: "ants", settings: { gamesPerBot: 8, options: { players: 4, turns: 150 } } },
  { slug: "demo-halite2", game: "halite2", settings: { gamesPerBot: 8, options: { width: 240 } } },
  { slug: "demo-leek-duel", game: "leek-duel", settings: { gamesPerBot: 8 } },
  { slug: "demo-maze", game: "maze", settings: { gamesPerMatch: 2 } },
  { slug: "demo-high-ground", game: "high-ground", settings: { gamesPerMatch: 4 }, copies: 5 },
  {
    slug: "demo-cup",
    game: "leek-duel",
    title: "Leek Cup",
    settings: { format: "knockout", gamesPerMatch: 1 },
    copies: 2,
  },
];

/** Fills a new database with the demo, if `wanted`. A database that has been started before is left alone. */
export function offerDemo(db: store.Db, games: Games, wanted: boolean): Promise<void> {
  return db.transaction().execute(async (tx) => {
    if (!(await store.claimFirstStart(tx)) || !wanted) return;
    for (const [index, arena] of DEMO_ARENAS.entries()) {
      const arenaId = await addDemoArena(tx, arena, games.get(arena.game) as Game);
      if (index > 0) await store.putLast(tx, arenaId);
    }
  });
}

async function addDemoArena(
  tx: store.Tx,
  { slug, settings, title, copies = 1 }: DemoArena,
  game: Game,
): Promise<number> {
  const arenaId = await createArena(tx, slug, game, {
    title: `${title ?? game.title} (demo)`,
    // One seed everywhere, so that every demo ends in the same leaderboards.
    settings: { ...settings, seed: "demo", publicSources: true },
  });
  const by = { userId: (await store.builtInUser(tx, "house")).id, isStaff: true };
  for (const bot of game.houseBots.filter(({ demo = true }) => demo)) {
    const source = houseBotSource(game, bot);
    for (let copy = 1; copy <= copies; copy++) {
      const name = copies === 1 ? bot.name : `${bot.name} ${copy}`;
      const entry = { name, role: bot.role, isReference: false, ownerId: by.userId };
      await submit(
        { games: new Map() },
        tx,
        arenaId,
        { by, entry },
        { source, description: bot.description },
      );
    }
  }
  if (termsOf(game, settings).format.traits.hasBracket) {
    // A bracket is drawn once no submission can still be on its way.
    const closesAt = new Date(Date.now() - LIMITS.closingGraceMs).toISOString();
    await applyIn({ games: new Map([[game.id, game]]) }, tx, arenaId, {
      kind: "settings",
      patch: { settings: { closesAt } },
    });
  }
  return arenaId;
}
