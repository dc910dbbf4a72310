// `npm run field -- [panel] [ladder] [BOTS...]` fills an arena with distinct bots through the API, and lets it settle.
import { readFileSync } from "node:fs";
import { Client } from "@hilltop/cli/remote/client";
import type { Credentials, Leaderboard, Progress } from "@hilltop/contract";
import * as store from "@hilltop/store";
import { sql } from "kysely";
import pMap from "p-map";
import { Stage, until } from "../stage.ts";
import { revisionsOf } from "./revisions.ts";
import { millisOf, seconds } from "./timing.ts";

const PATH = "/v1/arenas/field";

const CAT = `<STDIN>;
while (my $cells = <STDIN>) {
  my $cat = index $cells, "C";
  my @steps = ([-1, 1], [0, 1], [-1, 0], [1, 0], [0, -1], [1, -1]);
  my ($step) = grep { substr($cells, (int($cat / 11) + $$_[0]) % 11 * 11 + ($cat + $$_[1]) % 11, 1) eq "." } @steps;
  print "@$step\\n";
}`;
const CATCHER = `<STDIN>;
while (my $cells = <STDIN>) { my $free = index $cells, "."; print int($free / 11), " ", $free % 11, "\\n"; }`;
const IDLER = String.raw`<STDIN> for 1 .. 3; print "Idler\n"; print "\n" while <STDIN>;`;

/** Perl needs no build and starts at once, so most of the work is the server's own. */
const language = "perl";

const ARENAS = {
  panel: {
    arena: { game: "catch-the-cat", settings: { format: "panel", gamesPerMatch: 1, onFault: "forfeit" } },
    bot: { role: "cat", source: CAT },
    references: [{ role: "catcher", source: CATCHER }],
  },
  ladder: {
    arena: { game: "halite2", settings: { gamesPerBot: 4, options: { turns: 1 } } },
    bot: { role: "player", source: IDLER },
    references: [],
  },
};

const peakOf = (pid: number | undefined): string =>
  `${Math.round(Number(/^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024)} MB`;

async function measure(format: keyof typeof ARENAS, bots: number): Promise<Record<string, string | number>> {
  const { arena, bot, references } = ARENAS[format];
  await using stage = new Stage();
  await stage.usePostgresAndRedis();
  const [api, worker] = [await stage.start("api"), await stage.start("worker")];
  const { admin } = api;
  await using db = store.connect(stage.env.DATABASE_URL as string, () => {});
  const stored = async () =>
    (await sql<{ bytes: number }>`select pg_database_size(current_database()) as bytes`.execute(db)).rows[0]
      ?.bytes ?? 0;
  await admin.post("/v1/arenas", { slug: "field", ...arena });
  for (const each of references)
    await admin.post(`${PATH}/bots`, { name: "Reference", language, reference: true, ...each });

  const [emptyBytes, startedAt] = [await stored(), performance.now()];
  const enter = async (index: number): Promise<void> => {
    const { token } = await admin.post<Credentials>("/v1/users", { name: `User ${index}` });
    const source = `${bot.source}\nmy $id = ${index};`;
    await new Client(admin.url, token).post(`${PATH}/bots`, {
      ...bot,
      name: `Bot ${index}`,
      language,
      source,
    });
  };
  const submitting = await millisOf(() => pMap(Array(bots).keys(), enter, { concurrency: 8 }));
  const progress = await until(
    async () => {
      const now = await admin.get<Progress>(`${PATH}/progress`);
      if (now.blocked > 0) throw new Error(await admin.text("/v1/queue/blocked"));
      return now.settled ? now : undefined;
    },
    { pollMs: 1000, patienceMs: 4 * 3_600_000 },
  );
  const settling = performance.now() - startedAt;

  const board = `${PATH}/leaderboards/${bot.role}`;
  const pages = [
    board,
    `${board}?search=bot%2077`,
    `${board}?author=User%201`,
    `${PATH}/bots?search=bot%2077`,
    `${PATH}/matches?order=newest`,
    PATH,
  ];
  const reading = await Array.fromAsync(pages, (page) => millisOf(() => admin.text(page)));
  const [revisions, , revising] = await revisionsOf(worker.admin);
  const { items } = await admin.all<Leaderboard>(board);
  return {
    ranked: items.length,
    "with a fault": items.filter(({ faults }) => faults).length,
    matches: progress.matchesDone,
    submitting: seconds(submitting),
    "until settled": seconds(settling),
    "steps, and their mean time": `${revisions}, ${seconds((1000 * revising) / revisions)}`,
    revisions: progress.revision,
    "the API's peak memory": peakOf(api.child.pid),
    "the worker's peak memory": peakOf(worker.child.pid),
    storage: `${Math.round(((await stored()) - emptyBytes) / 2 ** 20)} MB`,
    "the slowest page": seconds(Math.max(...reading)),
  };
}

const { formats = Object.keys(ARENAS), sizes = ["1000", "10000"] } = Object.groupBy(
  process.argv.slice(2),
  (word) => (word in ARENAS ? "formats" : "sizes"),
);
if (!sizes.every((size) => /^[1-9]\d+$/.test(size))) {
  console.error("Usage: npm run field -- [panel] [ladder] [BOTS...]");
  process.exit(2);
}
for (const format of formats as (keyof typeof ARENAS)[]) {
  for (const size of sizes) {
    console.log(`A ${format} of ${size} bots`);
    for (const [name, value] of Object.entries(await measure(format, Number(size))))
      console.log(`  ${name.padEnd(28)}${value}`);
  }
}
