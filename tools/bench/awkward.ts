import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { isDeepStrictEqual } from "node:util";
import { Client } from "@hilltop/cli/remote/client";
import type { Accepted, Bot, Credentials, Match, Page, RankChanged } from "@hilltop/contract";
import { startersOf } from "@hilltop/games";
import { ants } from "@hilltop/games/ants/game";
import pMemoize from "p-memoize";
import { AWKWARD_GAME_MS, beAwkward } from "../awkward.ts";
import { Stage, settled, until } from "../stage.ts";
import { RANDOM_JS } from "./bots.ts";
import { millisOf, seconds } from "./timing.ts";
import type { Benchmark } from "./types.ts";

const [CATS, ANTS] = ["/v1/arenas/cats", "/v1/arenas/ants"];
const [EARLY, LATE] = [2, 3];

/**
 * Two honest entrants are ranked, and then three more come, each with a cat, a catcher and an Ants bot. The clock runs
 * until these have played all honest rivals and have at least a provisional rank, and a withdrawal has been announced.
 */
const contest = async (isPestered: boolean) => {
  await using stage = new Stage();
  stage.env.HILLTOP_WEBHOOK_ALLOW_PRIVATE = "1";
  await stage.usePostgresAndRedis();
  const { admin } = await stage.start("api");
  const worker = await stage.start("worker", { HILLTOP_WORKER_SLOTS: "4" });
  await admin.post("/v1/arenas", { slug: "cats", game: "catch-the-cat", settings: { seed: "bench" } });
  await admin.post("/v1/arenas", {
    slug: "ants",
    game: ants.id,
    settings: { seed: "bench", gamesPerBot: 4, options: { players: 2, turns: 300 } },
  });

  const departures = new Set<string>();
  await using receiver = createServer(async (request, response) => {
    for (const { botId, to } of ((await json(request)) as RankChanged).data.changes)
      if (to === null) departures.add(botId);
    response.writeHead(204).end();
  }).listen(0, "127.0.0.1");
  await once(receiver, "listening");

  const enter = async (index: number): Promise<string[]> => {
    const self = new Client(
      admin.url,
      (await admin.post<Credentials>("/v1/users", { name: `honest ${index}` })).token,
    );
    await self.post(`${CATS}/webhooks`, {
      url: `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`,
    });
    const bots = [
      ...Object.entries(RANDOM_JS).map(
        ([role, source]) =>
          [CATS, { role, source: `for (let i = 0; i < ${index}; i++) Math.random();\n${source}` }] as const,
      ),
      [ANTS, { files: startersOf(ants).find(({ language }) => language === "javascript")?.files }] as const,
    ];
    const submit = ([arena, bot]: (typeof bots)[number]) =>
      self.post<Accepted>(`${arena}/bots`, { name: `honest ${index}`, language: "javascript", ...bot });
    return (await Array.fromAsync(bots, submit)).map(({ id }) => id);
  };
  const honestScores = async () =>
    (await admin.all<Page<Match>>(`${CATS}/matches`)).items
      .filter(({ bots }) => bots.every(({ name }) => name.startsWith("honest")))
      .map(({ bots }) => bots.map(({ name, score }) => `${name}: ${score}`).join())
      .sort();
  const hasRank = async (id: string) => {
    const { status, provisional } = await admin.get<Bot>(`/v1/bots/${id}`);
    return status === "ranked" || !!provisional?.rank;
  };

  const [leaver] = (await Array.fromAsync({ length: EARLY }, (_, index) => enter(index))).flat() as [string];
  await Promise.all([settled(admin, "cats"), settled(admin, "ants")]);
  const leave = isPestered ? await beAwkward(admin, { cats: CATS, ants: ANTS, hooked: CATS }) : undefined;

  const millis = await millisOf(async () => {
    const late = (await Array.fromAsync({ length: LATE }, (_, index) => enter(EARLY + index))).flat();
    await until(async () => (await honestScores()).length === (EARLY + LATE) ** 2, { pollMs: 250 });
    for (const id of late) await until(() => hasRank(id), { pollMs: 250 });
    await admin.delete(`/v1/bots/${leaver}`);
    await until(() => departures.has(leaver));
  });
  const peakKb = /^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${worker.child.pid}/status`, "utf8"))?.[1];
  const scores = await honestScores();
  await leave?.(admin);
  return { millis, scores, peakMb: Math.round(Number(peakKb) / 1024) };
};

const runPairs = pMemoize(() =>
  Array.fromAsync({ length: 3 }, async () => {
    const [quiet, pestered] = [await contest(false), await contest(true)];
    if (!isDeepStrictEqual(quiet.scores, pestered.scores)) throw new Error("The honest bots' scores differ.");
    return { quiet, pestered };
  }),
);

export const awkward: Benchmark[] = [
  {
    name: "awkward",
    target: 3,
    isCost: true,
    measure: async () => ({
      rounds: (await runPairs()).map(({ quiet, pestered }) => [
        pestered.millis - AWKWARD_GAME_MS,
        quiet.millis,
      ]),
      note: `one game of ${seconds(AWKWARD_GAME_MS)} is taken off`,
    }),
  },
  {
    name: "awkward-memory",
    unit: "MB",
    target: 2,
    isCost: true,
    measure: async () => ({
      rounds: (await runPairs()).map(({ quiet, pestered }) => [pestered.peakMb, quiet.peakMb]),
    }),
  },
];
