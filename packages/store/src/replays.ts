import { gunzipSync, gzipSync } from "node:zlib";
import type { Json } from "@hilltop/games";
import type { Fault, GameRecord, TurnRecord } from "@hilltop/match";
import type { Db } from "./db/connect.ts";

const FORMAT = 1;

/** What a match may keep beyond its notable games. */
const ORDINARY_BYTES_PER_MATCH = 512 * 1024;

/** Format 1 is this, as gzipped JSON. */
export interface StoredReplay {
  seed: string;
  setup: Json;
  moves: Json[];
  seats: { fault: Fault | null; log: string; turns: TurnRecord[] }[];
}

export interface PackedReplay {
  game: number;
  format: number;
  notable: boolean;
  content: Buffer;
}

/** The replays to keep: the notable ones, and then others in order for as long as they fit. */
export function packReplays(games: readonly GameRecord[]): PackedReplay[] {
  const notable = notableGames(games);
  const packed: PackedReplay[] = [];
  let room = ORDINARY_BYTES_PER_MATCH;
  for (const game of games) {
    if (!notable.has(game) && room <= 0) continue;
    const seats = game.seats.map(({ fault, log, turns }) => ({ fault, log, turns }));
    const replay: StoredReplay = { seed: game.seed, ...game.replay, seats };
    const content = gzipSync(JSON.stringify(replay));
    if (!notable.has(game)) room -= content.length;
    if (notable.has(game) || room >= 0) {
      packed.push({ game: game.number, format: FORMAT, notable: notable.has(game), content });
    }
  }
  return packed;
}

/** The first game, those with a fault, and each seat's best and worst. */
function notableGames(games: readonly GameRecord[]): Set<GameRecord | undefined> {
  const extremes = (games[0]?.seats ?? []).flatMap((_, seat) => {
    const scores = games.map((game) => game.seats[seat]?.score ?? 0);
    return [Math.min(...scores), Math.max(...scores)].map((score) => games[scores.indexOf(score)]);
  });
  return new Set([games[0], ...extremes, ...games.filter((game) => game.seats.some((seat) => seat.fault))]);
}

export async function loadReplay(db: Db, matchId: string, game: number): Promise<StoredReplay | undefined> {
  const row = await db
    .selectFrom("replays")
    .select(["format", "content"])
    .where((where) => where.and({ matchId, game }))
    .executeTakeFirst();
  if (!row) return undefined;
  if (row.format !== FORMAT) throw new Error(`Replay format ${row.format} needs a newer Hilltop.`);
  return JSON.parse(gunzipSync(row.content).toString());
}

export async function keptReplays(db: Db, matchId: string): Promise<number[]> {
  const rows = await db
    .selectFrom("replays")
    .select("game")
    .where("matchId", "=", matchId)
    .orderBy("game")
    .execute();
  return rows.map(({ game }) => game);
}
