// Searches everything that an entrant or an outsider can be told for what a freeze or a private arena hides.
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { enrol, longAgo, routesOf } from "./support/course.ts";
import { answering, gameModule, ownGames } from "./support/games.ts";
import { startReceiver } from "./support/receiver.ts";
import { startServer } from "./support/server.ts";

/** A bot's score is its answer, so a result can be searched for. The answer is worked out, so no source has it. */
const { games } = await ownGames({
  "sum.ts": gameModule(
    "sum",
    "round-robin",
    `async referee({ seats, random }) {
      random.next();
      return { scores: await Promise.all(seats.map((seat) => seat.ask({ other: seats[1 - seat.index].bot.name }, Number))) };
    }`,
  ),
});
const sum = games.get("sum");
let beforeGame = async (_table) => {};
const referee = (table) => beforeGame(table).then(() => sum.referee(table));
/** Without a module of its own, a game is refereed in this process, where a test can hold it up. */
const hooked = { ...sum, id: "hooked", module: undefined, referee };
const server = await startServer({
  games: new Map([...games, [hooked.id, hooked]]),
  writesPerMinute: 100_000,
});
const { admin, stranger } = server;
const scoring = (score, name) => answering(`${score - 1} + 1`, name);
const { name: _name, ...hiddenVersion } = scoring(7654321);

async function firstEvents(user, path) {
  const headers = user.token ? { authorization: `Bearer ${user.token}` } : {};
  const response = await fetch(server.url + path, { headers });
  let text = "";
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    if (text.includes("event: progress")) break;
  }
  return text;
}

/** Every answer that `user` can get by reading, with every id and number that the admin knows of. */
async function everythingFor(user, arena, known = []) {
  const { revision } = await admin.get(arena.path);
  const ids = async (path) => (await admin.get(path)).items.map(({ id }) => id);
  const { rows } = await server.db.executeQuery({
    sql: "select id from tournaments union select id from matches",
    parameters: [],
  });
  const webhooks = await ids(`${arena.path}/webhooks`);
  const bots = await ids(`${arena.path}/bots`);
  const values = {
    slug: [arena.slug],
    role: ["player"],
    n: [1, 2],
    seat: [0],
    provider: ["github"],
    id: [...bots, ...webhooks, ...known, ...rows.map(({ id }) => id)],
  };
  const revisions = Array.from({ length: revision + 2 }, (_, number) => number);
  const queries = {
    "/v1/arenas/{slug}/leaderboards/{role}": [
      ...["json", "csv", "markdown"].flatMap((format) =>
        revisions.map((number) => `?format=${format}&revision=${number}`),
      ),
      ...revisions.map((number) => `?cursor=0.${number}`),
    ],
    "/v1/arenas/{slug}/matches": [
      "?order=newest",
      ...values.id.flatMap((id) => [`?tournament=${id}`, `?bot=${id}`]),
    ],
    "/v1/arenas/{slug}/bots": ["?status=playing", "?status=disqualified"],
    "/v1/arenas/{slug}/export": ["?format=zip"],
  };
  const answers = [];
  for (const route of (await routesOf(server)).filter((each) => each.startsWith("GET "))) {
    const pattern = route.slice(4);
    const paths = [...pattern.matchAll(/\{(\w+)\}/g)].reduce(
      (partial, [all, name]) =>
        partial.flatMap((path) => values[name].map((value) => path.replace(all, value))),
      [pattern],
    );
    for (const path of paths.flatMap((each) =>
      ["", ...(queries[pattern] ?? [])].map((query) => each + query),
    )) {
      const { status, body } = path.endsWith("/events")
        ? { status: 0, body: await firstEvents(user, path) }
        : await user.call("GET", path);
      answers.push({ path, status, text: typeof body === "string" ? body : JSON.stringify(body) });
    }
  }
  return answers;
}

const pathsWith = (answers, pattern) =>
  answers.filter(({ text }) => pattern.test(text)).map(({ path }) => path);

test("a freeze hides newer results by every road, and the reveal shows them", async () => {
  const arena = await server.arena({ seed: "secret-seed", gamesPerMatch: 1, onFault: "disqualify" }, "sum");
  const [ada, bob, receiver] = [await server.signUp(), await server.signUp(), await startReceiver()];
  const assistant = await enrol(server, arena, await server.signUp(), "assistant");
  const [own, rival] = [
    await arena.submit(scoring(10, "Ada's"), ada),
    await arena.submit(scoring(20, "Bob's"), bob),
  ];
  await arena.settled();
  const frozenBoard = await arena.board("player");
  const events = ["rank.changed", "version.problem", "arena.closed", "arena.final"];
  await ada.post(`${arena.path}/webhooks`, { url: receiver.url, events });
  await admin.patch(arena.path, { settings: { freezesAt: (await admin.get("/v1/server")).time } });
  await sleep(2);

  await ada.post(`/v1/bots/${own}/versions`, hiddenVersion);
  const newcomer = await arena.submit(scoring(7654322, "Newcomer"), bob);
  const failing = await arena.submit(answering(`view.other === "Bob's" ? secretFault() : 1`, "Failing"), bob);
  await arena.settled();
  await admin.post(`${arena.path}/tournaments`, { seed: "rerun-secret-seed" });
  await arena.settled();
  const tried = await ada.post(`${arena.path}/tries`, {
    ...hiddenVersion,
    source: scoring(3).source,
    opponent: rival,
  });
  await expect.poll(async () => (await ada.get(`/v1/tries/${tried.id}`)).status).toBe("finished");
  const refused = await ada.call("POST", `${arena.path}/tries`, { ...hiddenVersion, opponent: newcomer });
  expect(refused.status).toBe(422);
  await admin.patch(arena.path, { settings: { closesAt: longAgo() } });
  await expect.poll(async () => (await admin.get(arena.path)).final).toBe(true);

  const HIDDEN = /765432[12]|secret-seed|secretFault/;
  expect(pathsWith(await everythingFor(assistant, arena), HIDDEN).length).toBeGreaterThan(20);
  for (const user of [ada, stranger]) {
    const answers = await everythingFor(user, arena, [tried.id]);
    expect(pathsWith(answers, HIDDEN)).toEqual([]);
    expect(pathsWith(answers, /"final":true/)).toEqual([]);
    expect((await user.get(`${arena.path}/leaderboards/player`)).items).toEqual(frozenBoard.items);
    expect((await user.get(`/v1/bots/${own}/ranks`)).items.at(-1).rank).toBe(2);
    expect(await user.get(`/v1/bots/${failing}`)).toMatchObject({
      status: "playing",
      problem: null,
      faults: 0,
    });
  }
  expect(await ada.get(`/v1/bots/${own}`)).toMatchObject({ version: 2, status: "ranked" });
  expect((await bob.get(`/v1/bots/${failing}`)).problem.message).toContain("secretFault");
  const heard = () => receiver.requests.map(({ body }) => JSON.parse(body).type).sort();
  await expect.poll(heard).toEqual(["arena.closed"]);

  await admin.post(`${arena.path}/reveal`);
  expect(await stranger.get(arena.path)).toMatchObject({
    final: true,
    frozen: false,
    settings: { seed: "rerun-secret-seed" },
  });
  expect((await stranger.get(`${arena.path}/leaderboards/player`)).items[0]).toMatchObject({
    score: 7654322,
  });
  await expect.poll(heard).toEqual(["arena.closed", "arena.final", "rank.changed"]);
});

test("no road leads to a round of a bracket before its reveal", async () => {
  const arena = await server.arena(
    { format: "knockout", revealsRounds: true, publicSources: true, seed: "secret-seed", gamesPerMatch: 1 },
    "sum",
  );
  const [ada, receiver] = [await server.signUp(), await startReceiver()];
  const events = ["rank.changed", "version.problem", "arena.final", "bracket.round", "bracket.champion"];
  await ada.post(`${arena.path}/webhooks`, { url: receiver.url, events });
  for (const score of [10, 20, 30]) await arena.submit(scoring(score, `Bot ${score}`));
  await arena.submit(
    answering('view.other === "Bot 30" || view.other === "Bot 20" ? secretFault() : 40', "Ada's"),
    ada,
  );
  await admin.patch(arena.path, { settings: { closesAt: longAgo() } });
  await expect.poll(async () => (await admin.get(arena.path)).final).toBe(true);
  const { rounds, champion } = await admin.get(`${arena.path}/bracket`);
  const heard = () => receiver.requests.map(({ body }) => JSON.parse(body).type).sort();

  for (const [revealed, { name }] of rounds.entries()) {
    const hiddenMatches = rounds
      .slice(revealed)
      .flatMap(({ pairings }) => pairings.flatMap(({ matches }) => matches));
    const signs = [
      "secret-seed",
      '"final":true',
      '"champion":\\{',
      '"ranked"',
      '"matchesDone":[1-9]',
      '"items":\\[\\{"rank"',
      '"rank":\\d+,"score"',
    ];
    for (const user of [ada, stranger]) {
      const answers = await everythingFor(user, arena);
      const isOurs = ({ path, text }) =>
        `${path} ${text}`.includes(`${arena.slug}`) && !/^\/v1\/arenas$/.test(path);
      const told = answers.filter((answer) => answer.status < 300 && isOurs(answer));
      expect(
        pathsWith(
          told,
          new RegExp([...hiddenMatches, ...signs, ...(revealed ? [] : ["secretFault"])].join("|")),
        ),
      ).toEqual([]);
      const seen = await user.get(`${arena.path}/bracket`);
      expect(seen).toMatchObject({
        rounds: rounds.slice(0, revealed),
        next: { name, pairings: rounds[revealed].pairings.map(() => ({ winner: null })) },
      });
    }
    await expect.poll(heard).toEqual(Array(revealed).fill("bracket.round"));
    // The second comes from an older tab.
    for (const _ of [1, 2]) await admin.post(`${arena.path}/reveal`, { round: revealed + 1 });
    const [matchId] = rounds[revealed].pairings[0].matches;
    expect((await stranger.get(`/v1/matches/${matchId}/games/1`)).moves).not.toBeNull();
  }
  expect(await stranger.get(`${arena.path}/bracket`)).toMatchObject({ rounds, champion, next: null });
  expect((await stranger.get(`${arena.path}/leaderboards/player`)).items[0]).toMatchObject({
    name: champion.name,
    measured: false,
  });
  await expect
    .poll(heard)
    .toEqual(["arena.final", "bracket.champion", "bracket.round", "bracket.round", "rank.changed"]);
});

describe("a draw that is discarded stays hidden until the host reveals it", () => {
  async function heldKnockout() {
    const arena = await server.arena({ format: "knockout", revealsRounds: true, gamesPerMatch: 1 }, "hooked");
    for (const score of [10, 20, 30]) await arena.submit(scoring(score, `Bot ${score}`));
    await admin.patch(arena.path, { settings: { closesAt: longAgo() } });
    await expect.poll(async () => (await admin.get(arena.path)).final).toBe(true);
    return arena;
  }

  async function finishedIn(arena, tournamentId) {
    const { items } = await admin.get(`${arena.path}/matches?tournament=${tournamentId}`);
    return items.map(({ id }) => id);
  }

  async function expectHiddenUntilRevealed(arena, matchIds) {
    const told = async () => {
      const answers = (await everythingFor(stranger, arena)).filter(({ status }) => status < 300);
      return pathsWith(answers, new RegExp(matchIds.join("|")));
    };
    expect(await told()).toEqual([]);
    expect(await stranger.get(arena.path)).toMatchObject({ frozen: true, holdsRounds: false });
    expect((await admin.call("POST", `${arena.path}/reveal`, { round: 3 })).status).toBe(409);
    await admin.post(`${arena.path}/reveal`);
    expect(await told()).not.toEqual([]);
    await expect.poll(() => stranger.get(arena.path)).toMatchObject({ frozen: false, final: true });
  }

  test("when its rerun is cancelled, since the next one may play the same games", async () => {
    const arena = await heldKnockout();
    for (const round of [1, 2]) await admin.post(`${arena.path}/reveal`, { round });
    const [finalMayBegin, playing] = [Promise.withResolvers(), new Set()];
    // The third bot has a bye, and so first plays in the final.
    beforeGame = async ({ seats }) => {
      for (const { bot } of seats) playing.add(bot.name);
      if (playing.size === 3) await finalMayBegin.promise;
    };
    onTestFinished(finalMayBegin.resolve);
    const { id } = await admin.post(`${arena.path}/tournaments`, { seed: "second-draw" });
    await expect.poll(() => playing.size).toBe(3);
    expect(await finishedIn(arena, id)).toHaveLength(2);
    await admin.delete(`/v1/tournaments/${id}`);
    finalMayBegin.resolve();
    await expectHiddenUntilRevealed(arena, await finishedIn(arena, id));
  });

  test("when another format takes its place", async () => {
    const arena = await heldKnockout();
    const matchIds = await finishedIn(arena, (await admin.get(arena.path)).liveTournamentId);
    await admin.patch(arena.path, { settings: { format: "round-robin" } });
    const { id } = await admin.post(`${arena.path}/tournaments`, {});
    await expect.poll(() => admin.get(arena.path)).toMatchObject({ liveTournamentId: id, final: true });
    expect((await stranger.get(`${arena.path}/leaderboards/player`)).items).toEqual([]);
    await expectHiddenUntilRevealed(arena, matchIds);
  });
});

test("to an outsider, a private arena is just like one that doesn't exist", async () => {
  const arena = await server.arena({ visibility: "private", gamesPerMatch: 1 }, "sum");
  await admin.patch(arena.path, { title: "Hush title" });
  const [member, outsider] = [
    await enrol(server, arena, await server.signUp("Hush member")),
    await server.signUp(),
  ];
  await arena.submit(scoring(1234567, "Hush bot"), member);
  await arena.submit(scoring(2, "Other"), member);
  await arena.settled();

  const HIDDEN = /Hush|1234567/;
  expect(pathsWith(await everythingFor(member, arena), HIDDEN).length).toBeGreaterThan(10);
  const seen = [await everythingFor(outsider, arena), await everythingFor(stranger, arena)];
  for (const answers of seen) {
    expect(pathsWith(answers, HIDDEN)).toEqual([]);
    expect(
      pathsWith(
        answers.filter(({ path }) => !path.includes(arena.slug)),
        new RegExp(`${arena.slug}\\b`),
      ),
    ).toEqual([]);
  }

  const refusals = seen[0].filter(({ status }) => status >= 400);
  await admin.delete(`${arena.path}?confirm=${arena.slug}`);
  for (const { path, status, text } of refusals) {
    const after = await outsider.call("GET", path);
    expect([path, after.status, JSON.stringify(after.body)]).toEqual([path, status, text]);
  }
});

test("an unlisted arena is in no outsider's list, and open to whoever has its address", async () => {
  const arena = await server.arena({ visibility: "unlisted" }, "sum");
  const member = await enrol(server, arena, await server.signUp());
  const lists = async (user) => (await user.get("/v1/arenas")).items.some(({ slug }) => slug === arena.slug);
  expect([await lists(stranger), await lists(member), await lists(admin)]).toEqual([false, true, true]);
  expect((await stranger.get(arena.path)).slug).toBe(arena.slug);
});
