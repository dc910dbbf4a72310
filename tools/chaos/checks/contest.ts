import type { Client } from "@hilltop/cli/remote/client";
import type { Bot, Match, Page, Progress, VersionWithFiles } from "@hilltop/contract";
import type { Db } from "@hilltop/store";
import { sql } from "kysely";
import { AWKWARD_NAME } from "../../awkward.ts";
import { ARENA, type Boards, GAMES_PER_MATCH, ROLES } from "../arena.ts";
import type { Receipt } from "../entrants.ts";
import { requireEqual } from "../promises.ts";

export const latestOf = (receipts: readonly Receipt[]): Receipt[] => [
  ...new Map(receipts.map((receipt) => [receipt.name, receipt])).values(),
];

/** No bot but the awkward entrant's ever does wrong, in a match or in a trial. */
export async function checkBlame(db: Db): Promise<void> {
  const { rows } = await sql`
    select problem from (
      select owner_id, first_fault as problem from seats
      union all select owner_id, problem from versions join bots on bots.id = bot_id
    ) as blamed left join users on users.id = owner_id
    where problem is not null and name is distinct from ${AWKWARD_NAME}
  `.execute(db);
  requireEqual("blame", "The problems", rows, []);
}

export async function checkSubmissions(admin: Client, receipts: readonly Receipt[]): Promise<void> {
  const { items } = await admin.all<Page<Bot>>(`${ARENA}/bots`);
  requireEqual(
    "submissions",
    "The bots",
    items.map(({ id, name, version, status }) => `${name} v${version} ${status} ${id}`).sort(),
    latestOf(receipts)
      .map(({ answer, name, version }) => `${name} v${version} ranked ${answer.id}`)
      .sort(),
  );
  for (const { answer, name, version, files } of receipts) {
    const stored = await admin.get<VersionWithFiles>(`/v1/bots/${answer.id}/versions/${answer.version}`);
    requireEqual("submissions", `A version of ${name}`, [stored.version, stored.files], [version, files]);
  }
}

export async function checkMatches(
  admin: Client,
  progress: Progress,
  history: readonly Boards[],
): Promise<void> {
  const { items } = await admin.all<Page<Match>>(`${ARENA}/matches`);
  const pairings = new Set(
    items.map(({ bots }) => bots.map(({ name, version }) => `${name} v${version}`).join()),
  );
  requireEqual(
    "once",
    "The pairings, and the matches done and due",
    [pairings.size, progress.matchesDone, progress.matchesTotal],
    Array(3).fill(items.length),
  );
  for (const [revision, { cat, catcher }] of history.entries()) {
    requireEqual(
      "once",
      `The games of each bot in revision ${revision}`,
      [...cat, ...catcher].map(({ games }) => games),
      [...cat.map(() => catcher.length), ...catcher.map(() => cat.length)].map(
        (count) => count * GAMES_PER_MATCH,
      ),
    );
  }
}

export function checkLeaderboards(boards: Boards, undisturbed: Boards): void {
  for (const role of ROLES) {
    const [found, expected] = [boards, undisturbed].map((each) =>
      each[role].map(({ rank, name, score, ci95, total, games }) => ({
        rank,
        name,
        score,
        ci95,
        total,
        games,
      })),
    );
    requireEqual("leaderboard", `The ${role}s`, found, expected);
  }
}
