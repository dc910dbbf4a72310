// `npm run scale -- [BOTS_PER_ROLE...]` measures what one more bot costs in a large arena.
import { readFileSync } from "node:fs";
import type { Accepted, Progress } from "@hilltop/contract";
import * as store from "@hilltop/store";
import { sql } from "kysely";
import { Stage, settled } from "../stage.ts";
import { STEADY_JS } from "./bots.ts";
import { CROWD, gatherCrowd } from "./crowd.ts";
import { revisionsOf } from "./revisions.ts";
import { millisOf, seconds } from "./timing.ts";

async function bytesOf(db: store.Db, tables: string[]): Promise<number> {
  const sizes = sql<{
    bytes: number;
  }>`select sum(pg_total_relation_size(name))::bigint as bytes from unnest(${tables}::text[]) as name`;
  return (await sizes.execute(db)).rows[0]?.bytes ?? 0;
}

async function measure(perRole: number): Promise<Record<string, string | number>> {
  await using stage = new Stage();
  await stage.usePostgresAndRedis();
  const { admin, child: api } = await stage.start("api");
  const { admin: worker } = await stage.start("worker");
  await using db = store.connect(stage.env.DATABASE_URL as string, () => {});
  await gatherCrowd(admin, db, { cat: perRole, catcher: perRole });
  const matchesDone = async () => (await admin.get<Progress>(`${CROWD}/progress`)).matchesDone;
  const [stored, before] = [await matchesDone(), await revisionsOf(worker)];
  // The crowd's matches are copies of one that was played, and only that one has replays. So this is one match's size.
  const replays = await db
    .selectFrom("replays")
    .select(sql<number>`sum(octet_length(content))::bigint`.as("bytes"))
    .groupBy("notable")
    .orderBy("notable")
    .execute();

  const { id } = await admin.post<Accepted>(`${CROWD}/bots`, {
    name: "New",
    role: "cat",
    language: "js",
    source: STEADY_JS.cat,
  });
  const ranking = await millisOf(() => settled(admin, "crowd"));
  const [revisions = 0, quick, revising = 0] = (await revisionsOf(worker)).map(
    (now, index) => now - (before[index] as number),
  );
  const played = (await matchesDone()) - stored;

  const pages = [
    "",
    "/leaderboards/cat?limit=1000",
    "/bots?limit=1000",
    "/grid",
    "/matches",
    `/matches?bot=${id}&limit=1000`,
  ];
  const reading = await Array.fromAsync(pages, (page) => millisOf(() => admin.text(CROWD + page)));
  const results = await bytesOf(db, ["matches", "seats"]);
  const rerun = await millisOf(() => admin.post(`${CROWD}/tournaments`, {}));
  const peakKb = /^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${api.pid}/status`, "utf8"))?.[1];
  const perMatch = (bytes = 0, matches = 1) => `${(bytes / matches / 1024).toFixed(1)} KB`;
  return {
    "matches stored": stored,
    "a new bot's matches": played,
    "its time to a rank": seconds(ranking),
    "a revision, on average": seconds((1000 * revising) / revisions),
    "revisions within 1 s": `${quick} of ${revisions}`,
    "the slowest page": seconds(Math.max(...reading)),
    "starting a rerun": seconds(rerun),
    "the API's peak memory": `${Math.round(Number(peakKb) / 1024)} MB`,
    "a match's results": perMatch(results, stored + played),
    "its notable replays": perMatch(replays[1]?.bytes),
    "its other replays": perMatch(replays[0]?.bytes),
  };
}

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [50, 500];
if (!sizes.every((size) => Number.isInteger(size) && size >= 2)) {
  console.error("Usage: npm run scale -- [BOTS_PER_ROLE...]");
  process.exit(2);
}
for (const size of sizes) {
  console.log(`${size} bots a role`);
  for (const [name, value] of Object.entries(await measure(size)))
    console.log(`  ${name.padEnd(26)}${value}`);
}
