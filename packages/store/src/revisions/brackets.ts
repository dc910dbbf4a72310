import type { Bracket } from "@hilltop/contest";
import type { BracketRound } from "@hilltop/contract";
import { sql } from "kysely";
import type { ArenaRow } from "../arenas.ts";
import { author } from "../bots.ts";
import { anyOf, type Db } from "../db/connect.ts";
import { loadBoard } from "./leaderboards.ts";

type At = Pick<ArenaRow, "id" | "revision">;

export async function loadBracket(db: Db, { id: arenaId, revision: number }: At): Promise<Bracket | null> {
  const query = db
    .selectFrom("revisions")
    .select("bracket")
    .where((where) => where.and({ arenaId, number }));
  return (await query.executeTakeFirst())?.bracket ?? null;
}

/** A bracket holds only numbers, so that it needs no change when a bot is renamed or erased. This gives it today's names. */
export async function describeRounds(db: Db, { seeds, rounds }: Bracket): Promise<BracketRound[]> {
  const versions = await db
    .selectFrom("versions")
    .innerJoin("bots", "bots.id", "versions.botId")
    .innerJoin("users", "users.id", "bots.ownerId")
    .select(["versions.id", "botId", "bots.name", author.as("author"), "number as version"])
    .select(
      sql<
        Seeded["left"]
      >`case when ban_reason is not null then 'banned' when withdrawn_at is not null then 'withdrawn' end`.as(
        "left",
      ),
    )
    .where("versions.id", "=", anyOf(seeds))
    .execute();
  const bots = new Map(versions.map(({ id, ...bot }) => [id, { ...bot, seed: seeds.indexOf(id) + 1 }]));
  const serials = rounds.flatMap(({ series }) => series.flatMap((each) => each.serials));
  const { rows } = await sql<{
    id: string;
    serial: number;
  }>`select id, serial from matches where serial = any(${serials}::bigint[])`.execute(db);
  const matchIds = new Map(rows.map(({ id, serial }) => [serial, id]));
  return rounds.map(({ name, series }) => ({
    name,
    pairings: series.map(({ versionIds, wins, winner, decidedBy, serials }) => ({
      bots: versionIds.flatMap((id, side) =>
        bots.has(id) ? { ...(bots.get(id) as Seeded), wins: wins[side] ?? 0 } : [],
      ),
      winner: bots.get(winner ?? 0)?.botId ?? null,
      decidedBy,
      matches: serials.flatMap((serial) => matchIds.get(serial) ?? []),
    })),
  }));
}

type Seeded = Omit<BracketRound["pairings"][number]["bots"][number], "wins">;

/** For a bracket that is over. If its winner has been banned, this is the next on the board, unless two share that place. */
export async function findChampion(db: Db, arena: At & Pick<ArenaRow, "outline">) {
  const [first, second] = (await loadBoard(db, arena.id, arena.revision, arena.outline.roles[0]?.id ?? ""))
    .items;
  if (!first || second?.rank === 1) return null;
  const { botId, name, author, version } = first;
  return { botId, name, author, version };
}
