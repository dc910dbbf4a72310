// From a league to a final, challenges, and a ladder that goes on.
import { LIMITS } from "@hilltop/contract";
import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { ADMIN_TOKEN, arenaOf } from "./support/client.ts";
import { enrol, longAgo } from "./support/course.ts";
import { answering, gameModule, ownGames } from "./support/games.ts";
import { desk } from "./support/processes.ts";
import { startReceiver } from "./support/receiver.ts";
import { startServer } from "./support/server.ts";

const { games, folder } = await ownGames({
  "bid.ts": gameModule(
    "bid",
    "round-robin",
    "referee: async ({ seats, random }) => ({ scores: await Promise.all(seats.map(async (seat) => random.next() + (await seat.ask(0, Number)))) })",
  ),
});
const server = await startServer({ games, writesPerMinute: 100_000 });
const { admin, stranger } = server;
const env = { HILLTOP_URL: server.url, HILLTOP_TOKEN: ADMIN_TOKEN, HILLTOP_GAMES_DIR: folder };
const isFinal = (arena) => expect.poll(async () => (await admin.get(arena.path)).final).toBe(true);

/** An arena with a bot for each bid, each of another user. */
async function league(bids, settings = {}) {
  const arena = await server.arena({ gamesPerMatch: 1, ...settings }, "bid");
  const [users, ids] = [[], []];
  for (const bid of bids) {
    users.push(await enrol(server, arena, await server.signUp()));
    ids.push(await arena.submit(answering(bid, `Bid ${bid}`), users.at(-1)));
  }
  await arena.settled();
  return { ...arena, users, ids };
}

let stages = 0;
const create = (from, settings = {}) =>
  admin.call("POST", "/v1/arenas", { slug: `stage-${++stages}`, from, settings });
const nextStage = async (from, settings?) => arenaOf(server.url, (await create(from, settings)).body.slug);
const namesOn = async (arena) =>
  (await arena.board("player")).items.map(({ rank, name }) => `${rank} ${name}`);

describe("a next stage", () => {
  test("has the best bots as they were, seeded by their ranks, and outlives the first arena", async () => {
    const first = await league([2, 4, 6, 8]);
    await enrol(server, first, first.users[3], "entrant", { team: "Owls" });
    await first.submit(answering(9, "Bid 8"), first.users[3]);
    await first.settled();
    await first.submit({ ...answering(0, "Bid 8"), source: "(" }, first.users[3]);
    await first.settled();
    const cup = await nextStage({ arena: first.slug, top: 3 }, { format: "knockout" });
    await admin.delete(`${first.path}?confirm=${first.slug}`);
    await cup.settled();
    expect(await stranger.get(cup.path)).toMatchObject({
      bots: 3,
      waitingFor: expect.stringContaining("draw"),
    });
    const refused = await first.users[0].call("POST", `${cup.path}/bots`, answering(99));
    expect([refused.status, refused.body.detail]).toEqual([
      409,
      expect.stringContaining("only new versions"),
    ]);
    await cup.submit(answering(12, "Bid 4"), first.users[1]);
    await admin.patch(cup.path, { settings: { closesAt: longAgo() } });
    await isFinal(cup);

    const { rounds, champion } = await stranger.get(`${cup.path}/bracket`);
    expect(rounds).toMatchObject([
      {
        pairings: [
          { bots: [{ name: "Bid 8", author: "Owls", version: 2, seed: 1 }], decidedBy: "bye" },
          { bots: [{ name: "Bid 6", wins: 0 }, { wins: 2 }] },
        ],
      },
      { name: "Final", pairings: [{ winner: champion.botId }] },
    ]);
    expect(await namesOn(cup)).toEqual(["1 Bid 4", "2 Bid 8", "3 Bid 6"]);
    expect(await desk().json(`verify ${cup.slug}`, env)).toMatchObject({
      agrees: true,
      played: 4,
      boards: [],
    });

    await admin.put(`/v1/bots/${champion.botId}/ban`, { reason: "Copied" });
    await isFinal(cup);
    for (const bot of rounds.flatMap(({ pairings }) => pairings.flatMap(({ bots }) => bots)))
      if (bot.botId === champion.botId) bot.left = "banned";
    expect(await stranger.get(`${cup.path}/bracket`)).toMatchObject({ rounds, champion: { name: "Bid 8" } });
  });

  test("merges heats, makes divisions, and shows nothing that they hide", async () => {
    const [open, hidden] = [await league([1, 5]), await league([3, 7], { visibility: "private" })];
    const final = await nextStage([open, hidden].map(({ slug }) => ({ arena: slug, top: 1 })));
    const lower = await nextStage({ arena: open.slug, skip: 1 });
    await final.settled();
    expect(await namesOn(final)).toEqual(["1 Bid 7", "2 Bid 5"]);
    expect((await admin.get(`${lower.path}/bots`)).items).toMatchObject([{ name: "Bid 1" }]);
    expect([
      (await stranger.call("GET", final.path)).status,
      (await hidden.users[0].call("GET", final.path)).status,
    ]).toEqual([404, 200]);

    await admin.patch(open.path, { settings: { freezesAt: longAgo() } });
    const refusals = [
      await create({ arena: hidden.slug }, { visibility: "public" }),
      await create({ arena: hidden.slug }, { publicSources: true }),
      await admin.call("PATCH", final.path, { settings: { visibility: "unlisted" } }),
      await create({ arena: open.slug }),
      await create({ arena: "none" }),
    ];
    expect(refusals.map(({ body }) => body.detail).join("\n")).toMatch(
      /is private.*sources are private.*is private.*Reveal them first.*no arena "none"/s,
    );
  });

  test("lets its finalists in when it is private, and reveals nothing of a draw that reopening has made void", async () => {
    const [first, outsider] = [await league([2]), await server.signUp()];
    await first.submit(answering(4, "Guest"), outsider);
    await first.submit(answering(6, "The admin's"));
    await first.settled();
    const cup = await nextStage(
      { arena: first.slug },
      { format: "knockout", visibility: "private", revealsRounds: true },
    );
    await cup.submit(answering(8, "Guest"), outsider);
    expect((await admin.get(`${cup.path}/members`)).items).toHaveLength(2);

    await admin.patch(cup.path, { settings: { closesAt: longAgo() } });
    await isFinal(cup);
    const reopening = { settings: { closesAt: null } };
    expect((await admin.post(`${cup.path}/preview`, { arena: reopening })).warnings.join()).toContain(
      "bracket becomes void",
    );
    await admin.patch(cup.path, reopening);
    expect(await admin.call("POST", `${cup.path}/reveal`)).toMatchObject({
      status: 409,
      body: { detail: expect.stringContaining("new draw") },
    });
  });

  test("can be the league's own final run", async () => {
    const arena = await league([2, 4, 6], { finalRun: { format: "knockout" } });
    await admin.patch(arena.path, { settings: { closesAt: longAgo() } });
    await isFinal(arena);
    const [{ pairings }] = (await stranger.get(`${arena.path}/bracket`)).rounds;
    expect(pairings.flatMap(({ bots }) => bots.map(({ name }) => name))).toEqual(["Bid 6", "Bid 4", "Bid 2"]);
  });
});

test("an export that is imported keeps its bots' names, authors and entry files", async () => {
  const [first, second, { run, json }] = [await league([2]), await server.arena({}, "bid"), desk()];
  const user = await enrol(server, first, await server.signUp(), "entrant", { team: "Larks" });
  const files = { "bot.js": answering(1).source, "better.js": answering(9).source };
  await first.submit({ name: "Bid 2", files, entry: "better.js" }, user);
  await first.settled();
  await run(`export ${first.slug} all.zip`, env);
  expect((await json(`import all.zip --arena ${second.slug}`, env)).code).toBe(0);
  const rowsOf = async (arena) =>
    (await arena.board("player")).items.map(({ name, author, score }) => [name, author, Math.floor(score)]);
  expect(await rowsOf(second)).toEqual(await rowsOf(first));
  expect((await json(`import all.zip --arena ${second.slug}`, env)).bots).toMatchObject(
    Array(2).fill({ change: "unchanged" }),
  );
});

test("the command line plays a bracket", async () => {
  const { run } = desk(Object.fromEntries([1, 3, 5].map((bid) => [`bots/b${bid}.js`, answering(bid)])));
  expect((await run("tournament bid bots --format double-knockout -n 1", env)).stdout).toMatch(
    /Final\n +b5 beats b3, 2–0\..*1st.*2nd.*3rd/s,
  );
});

describe("challenges", () => {
  const challenge = async ({ path, users, ids }, from, to) => {
    const { id } = await users[from].post(`${path}/challenges`, { bot: ids[from], opponent: ids[to] });
    await expect.poll(async () => (await admin.get(`/v1/challenges/${id}`)).status).toBe("finished");
    return admin.get(`/v1/challenges/${id}`);
  };

  test("are on fresh seeds, change no rank, and show on both bots' pages", async () => {
    const arena = await league([2, 4]);
    const board = await arena.board("player");
    const [first, second] = [await challenge(arena, 0, 1), await challenge(arena, 1, 0)];
    expect([first.score.wins, second.score.wins]).toEqual([
      [0, 2],
      [2, 0],
    ]);
    expect(first.score.means[0]).not.toBe(second.score.means[1]);
    const pages = await Promise.all(arena.ids.map((id) => stranger.get(`/v1/bots/${id}/challenges`)));
    expect(pages.map(({ items }) => items)).toMatchObject([
      [{ name: "Bid 4", score: { games: 4, wins: [0, 4] }, challenges: [second, first] }],
      [{ name: "Bid 2", score: { wins: [4, 0] } }],
    ]);
    const { seats } = await arena.users[0].get(`/v1/matches/${first.matches[0]}/games/1`);
    expect(seats.map((seat) => "log" in seat)).toEqual([true, false]);
    expect(await arena.board("player")).toEqual(board);

    await admin.patch(arena.path, { settings: { freezesAt: first.createdAt } });
    expect(
      (await stranger.get(`/v1/bots/${arena.ids[0]}/challenges`)).items.flatMap(({ score }) => score.games),
    ).not.toContain(2);
    expect((await stranger.call("GET", `/v1/matches/${second.matches[0]}`)).status).toBe(404);
  });

  test("are limited in number, and the oldest make room", async () => {
    const arena = await league([2, 4]);
    const send = () =>
      arena.users[0].call("POST", `${arena.path}/challenges`, { bot: arena.ids[0], opponent: arena.ids[1] });
    const statuses = await server.whileHeld(async () =>
      (await Promise.all([send(), send(), send()])).map(({ status }) => status),
    );
    expect(statuses.sort()).toEqual([202, 202, 429]);
    const kept = async () => (await admin.get(`/v1/bots/${arena.ids[0]}/challenges`)).items[0].challenges;
    await expect
      .poll(async () => (await kept()).map(({ status }) => status))
      .toEqual(["finished", "finished"]);
    const ofUser = sql`user_id = ${arena.users[0].id}`;
    await sql`insert into challenges (arena_id, user_id, version_ids, seed, finished_at)
      select arena_id, user_id, version_ids, seed, now() from challenges, generate_series(1, 30) where ${ofUser}`.execute(
      server.db,
    );
    expect((await send()).body.detail).toContain("an hour");
    await sql`update challenges set created_at = created_at - interval '2 hours' where ${ofUser}`.execute(
      server.db,
    );
    await challenge(arena, 0, 1);
    expect(await kept()).toHaveLength(LIMITS.challengesKept);
  });
});

test("an idle ladder plays on within bounds, tells nobody of noise, and stops at its closing", async () => {
  const arena = await league([1, 1, 1], { format: "ladder", gamesPerBot: 50, gamesPerMatch: 50 });
  const receiver = await startReceiver();
  await admin.post(`${arena.path}/webhooks`, { url: receiver.url });
  const [owed, { revision }] = [await arena.matches(), await admin.get(arena.path)];
  await admin.patch(arena.path, { settings: { idleGamesPerHour: 100_000 } });
  // Each bot keeps 100 idle games, which here are two matches.
  const seen = new Set();
  await expect
    .poll(async () => {
      for (const { id } of await arena.matches()) seen.add(id);
      return seen.size;
    })
    .toBeGreaterThan(owed.length + 7);
  expect(await admin.get(arena.path)).toMatchObject({ settled: true });
  expect((await admin.get(arena.path)).revision).toBeGreaterThan(revision);
  expect(receiver.requests).toEqual([]);

  await admin.patch(arena.path, { settings: { closesAt: longAgo() } });
  await isFinal(arena);
  const kept = await arena.matches();
  expect(kept.slice(0, owed.length)).toEqual(owed);
  expect(kept.length).toBeLessThan(seen.size);
  expect(await desk().json(`verify ${arena.slug} --sample 1`, env)).toMatchObject({
    agrees: true,
    boards: [],
  });
});
