import type { Client } from "@hilltop/cli/remote/client";
import type { Leaderboard, Progress, Standing } from "@hilltop/contract";
import { catchTheCat } from "@hilltop/games/catch-the-cat/game";
import { broken, eventually } from "./promises.ts";

export const SLUG = "chaos";
export const ARENA = `/v1/arenas/${SLUG}`;
export const GAMES_PER_MATCH = 3;
export const ROLES = ["cat", "catcher"] as const;

const POLL_MS = 250;

export async function createArena(admin: Client, seed: string): Promise<void> {
  const settings = { gamesPerMatch: GAMES_PER_MATCH, seed, onFault: "disqualify", maxBotsPerUser: 10 };
  await admin.post("/v1/arenas", { slug: SLUG, game: catchTheCat.id, settings });
}

/** A slow machine may take any time, as long as matches keep ending. */
export async function arenaSettled(admin: Client, path = ARENA, matchesDone = 0): Promise<Progress> {
  const progress = await eventually(
    "progress",
    "the arena to settle",
    async () => {
      const now = await admin.get<Progress>(`${path}/progress`);
      if (now.blocked > 0) throw broken("progress", `Blocked: ${await admin.text("/v1/queue/blocked")}`);
      return now.settled || now.matchesDone > matchesDone ? now : undefined;
    },
    POLL_MS,
  );
  return progress.settled ? progress : arenaSettled(admin, path, progress.matchesDone);
}

export type Boards = Record<(typeof ROLES)[number], Standing[]>;

export async function readBoards(admin: Client, revision: number): Promise<Boards> {
  const read = async (role: string) =>
    (await admin.get<Leaderboard>(`${ARENA}/leaderboards/${role}?revision=${revision}`)).items;
  return { cat: await read("cat"), catcher: await read("catcher") };
}
