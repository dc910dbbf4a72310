import { expect, test } from "vitest";
import { chaser, filler, firstStep, ruleScore, signer, wanderer } from "./support/bots.ts";
import { startServer } from "./support/server.ts";

const server = await startServer();
const { admin, stranger } = server;

test("bots are ranked with the scores that the rules give, and a better one takes first place", async () => {
  const arena = await server.arena({ gamesPerMatch: 3 });
  const ada = await server.signUp("ada");
  const catId = await arena.submit(firstStep, ada);
  await arena.settled();
  expect(await stranger.get(`/v1/bots/${catId}`)).toMatchObject({ status: "playing", rankedVersion: null });

  const fillerId = await arena.submit(filler, ada);
  await arena.settled();
  expect(await stranger.get(`${arena.path}/leaderboards/Catcher`)).toEqual({
    ...{ arena: arena.slug, role: "catcher", revision: 1, settled: true, final: false },
    ...{ format: "round-robin", ranking: "mean", better: "lower", next: null, frozen: false, references: [] },
    items: [
      {
        ...{
          rank: 1,
          previousRank: null,
          botId: fillerId,
          name: "Filler",
          author: "ada",
          language: "javascript",
        },
        ...{ version: 1, score: 239, ci95: [239, 239], total: 717, games: 3, tiebreak: null },
        ...{ faults: 0, forfeits: 0, measured: true, mean: 239, wins: 0.5 },
      },
    ],
  });

  const [firstMatch] = await arena.matches();
  const chaserId = await arena.submit(chaser);
  await arena.settled();
  const chased = ruleScore(firstStep, chaser);
  expect((await arena.board("catcher")).items).toMatchObject([
    { rank: 1, previousRank: null, name: "Chaser", score: chased },
    { rank: 2, previousRank: 1, name: "Filler", score: 239 },
  ]);
  expect(await arena.scores("cat")).toEqual([["First step", (chased + 239) / 2]]);
  expect((await arena.board("catcher", "?revision=1")).items).toMatchObject([{ name: "Filler" }]);

  const [own] = await arena.matches(`?bot=${chaserId}`);
  expect(await arena.matches()).toEqual([firstMatch, own]);
  expect(own.bots).toEqual([
    { botId: catId, version: 1, name: "First step", role: "cat", team: null, score: chased },
    { botId: chaserId, version: 1, name: "Chaser", role: "catcher", team: null, score: chased },
  ]);
  const game = await stranger.get(`/v1/matches/${own.id}/games/3`);
  expect(game.moves).toHaveLength(chased);
  expect(game.seats).toMatchObject([
    { botId: catId, score: chased, rank: 1, fault: null },
    { botId: chaserId },
  ]);
  expect((await stranger.call("GET", `/v1/matches/${own.id}/games/4`)).status).toBe(404);
});

test("the same bot, submitted first and last, gets equal scores", async () => {
  const arena = await server.arena({ gamesPerMatch: 5 });
  await arena.submit({ ...wanderer, name: "Early" });
  await arena.submit(chaser);
  await arena.settled();
  for (const bot of [signer, firstStep, { ...wanderer, name: "Late" }]) await arena.submit(bot);
  await arena.settled();

  const cats = (await arena.board("cat")).items;
  const [early, late] = ["Early", "Late"].map((name) => cats.find((item) => item.name === name));
  expect(late).toMatchObject({ rank: early.rank, score: early.score, ci95: early.ci95, games: 10 });
  expect(early.ci95[0]).toBeLessThan(early.score);
  const sum = (items) => items.reduce((total, item) => total + item.total, 0);
  expect(sum(cats)).toBe(sum((await arena.board("catcher")).items));
});

test("a leaderboard has pages, an ETag, and CSV and Markdown in which names stay text", async () => {
  const arena = await server.arena();
  await arena.submit(firstStep);
  await arena.submit({ ...chaser, name: '=HYPERLINK("x"), y' });
  const last = await arena.submit({ ...filler, name: "a|b <i> [c](d) *e*" });
  await arena.settled();
  const path = `${arena.path}/leaderboards/catcher`;

  const csv = await stranger.call("GET", `${path}?format=csv`);
  expect(csv.headers.get("content-type")).toBe("text/csv; charset=utf-8");
  expect(csv.body.split("\n")[1]).toContain(`,"'=HYPERLINK(""x""), y",admin,javascript,1,63,`);
  expect(await stranger.get(`${path}?format=markdown`)).toContain(
    String.raw`| 2 | a\|b &lt;i&gt; \[c\]\(d\) \*e\* | admin | javascript | 239.00 |`,
  );

  const first = await stranger.call("GET", `${path}?limit=1`);
  const again = () =>
    stranger.call("GET", `${path}?limit=1`, undefined, { "if-none-match": first.headers.get("etag") });
  expect((await again()).status).toBe(304);
  await admin.delete(`/v1/bots/${last}`);
  await arena.settled();
  expect((await again()).status).toBe(200);
  const second = await stranger.get(`${path}?limit=1&cursor=${first.body.next}`);
  expect(second).toMatchObject({ revision: first.body.revision, next: null, items: [{ botId: last }] });
});

test("the event stream reports progress and each new revision", async () => {
  const arena = await server.arena();
  const stream = await fetch(`${server.url}${arena.path}/events`);
  await arena.submit(firstStep);
  await arena.submit(chaser);
  let text = "";
  for await (const chunk of stream.body.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    if (text.includes('"revision":1,"settled":true')) break;
  }
  expect(text).toContain(`event: revision\ndata: {"arena":"${arena.slug}","revision":1}\n\n`);
  expect(text).toMatch(/event: progress\ndata: .*"matchesDone":1,"matchesTotal":1/);
});
