// Two arenas whose fields never change, beside the one that takes submissions: a ladder, and one long match.
import type { Client } from "@hilltop/cli/remote/client";
import type { Arena, Leaderboard, Progress } from "@hilltop/contract";
import { startersOf } from "@hilltop/games";
import { ants } from "@hilltop/games/ants/game";
import { catchTheCat } from "@hilltop/games/catch-the-cat/game";
import { beAwkward } from "../awkward.ts";
import { ARENA, arenaSettled } from "./arena.ts";
import { SOURCES } from "./bots.ts";
import { eventually } from "./promises.ts";

const walker = startersOf(ants).find(({ language }) => language === "javascript");
const THINK = "for (const end = Date.now() + 600; Date.now() < end; );";

const SIDE_ARENAS = [
  {
    slug: "ladder",
    game: ants.id,
    settings: { gamesPerBot: 5, options: { players: 2, turns: 20 } },
    bots: ["a", "b", "c"].map((name) => ({ name, files: walker?.files })),
  },
  {
    slug: "long",
    game: catchTheCat.id,
    settings: { gamesPerMatch: 12 },
    bots: [
      { name: "slow", role: "cat", source: `${THINK} ${SOURCES.cat(0.5)}` },
      { name: "quick", role: "catcher", source: SOURCES.catcher(0.5) },
    ],
  },
];

export const SIDE_PATHS = SIDE_ARENAS.map(({ slug }) => `/v1/arenas/${slug}`);

/** Resolves once all their bots are built, so that a rerun has the whole field. */
export async function openSideArenas(admin: Client, seed: string): Promise<void> {
  for (const { bots, settings, ...arena } of SIDE_ARENAS) {
    await admin.post("/v1/arenas", { ...arena, settings: { ...settings, seed } });
    for (const bot of bots)
      await admin.post(`/v1/arenas/${arena.slug}/bots`, { language: "javascript", ...bot });
  }
  for (const path of SIDE_PATHS) {
    await eventually(
      "progress",
      "the builds",
      async () => (await admin.get<Progress>(`${path}/progress`)).building === 0,
    );
  }
}

/** Waits for them to settle, and returns what their leaderboards say. */
export async function sideResults(admin: Client) {
  const rows = [];
  for (const path of SIDE_PATHS) {
    await arenaSettled(admin, path);
    for (const role of (await admin.get<Arena>(path)).roles) {
      const { items } = await admin.get<Leaderboard>(`${path}/leaderboards/${role}`);
      rows.push(
        ...items.map(({ rank, name, score, ci95, games }) => ({ path, rank, name, score, ci95, games })),
      );
    }
  }
  return rows;
}

/** The awkward entrant's bots get arenas of their own, since they would change the scores that we compare. */
export async function admitAwkward(admin: Client) {
  const [cats, antsPath] = ["/v1/arenas/awkward-cats", "/v1/arenas/awkward-ants"];
  await admin.post("/v1/arenas", { slug: "awkward-cats", game: catchTheCat.id });
  await admin.post("/v1/arenas", {
    slug: "awkward-ants",
    game: ants.id,
    settings: { options: { players: 2 } },
  });
  await admin.post(`${cats}/bots`, {
    name: "quick",
    role: "catcher",
    language: "js",
    source: SOURCES.catcher(0.5),
  });
  return beAwkward(admin, { cats, ants: antsPath, hooked: ARENA });
}
