import { expect, test, vi } from "vitest";
import { CHASE, cat, catcher, chaser, filler, firstStep, STEP, versionOf, wanderer } from "./support/bots.ts";
import { startServer } from "./support/server.ts";

// So that even these small reruns are booked in parts.
vi.mock("../packages/store/src/tasks/turns.ts", async (original) => ({
  ...(await original()),
  RERUN_WINDOW: 1,
}));

const server = await startServer();
const { admin, stranger } = server;

async function playedArena(settings = {}) {
  const arena = await server.arena(settings);
  const ids = [await arena.submit(wanderer), await arena.submit(chaser)];
  await arena.settled();
  return { ...arena, ids, rerun: async (body?) => (await admin.post(`${arena.path}/tournaments`, body)).id };
}

test("a rerun gives the same numbers with the same seed, and others with another", async () => {
  const arena = await playedArena({ gamesPerMatch: 6 });
  const [before, [match]] = [await arena.results(), await arena.matches()];

  const id = await arena.rerun();
  await arena.settled();
  expect(await stranger.get(`/v1/tournaments/${id}`)).toMatchObject({
    status: "finished",
    matchesDone: 1,
    matchesTotal: 1,
  });
  expect(await arena.results()).toEqual(before);
  expect((await arena.matches())[0].id).not.toBe(match.id);

  await arena.rerun({ seed: 7 });
  await arena.settled();
  expect(await arena.results()).not.toEqual(before);
  expect(await admin.get(arena.path)).toMatchObject({ needsRerun: false, settings: { seed: 7 } });
});

test("a rerun that is booked in parts ends whole, whoever leaves or returns meanwhile", async () => {
  const arena = await playedArena();
  const ids = [];
  for (const bot of [firstStep, filler, { ...wanderer, name: "Twin" }, { ...chaser, name: "Twin" }])
    ids.push(await arena.submit(bot));
  await arena.settled();
  const before = await arena.results();

  const id = await server.whileHeld(async () => {
    await admin.put(`/v1/bots/${ids[0]}/ban`, { reason: "For a moment" });
    const id = await arena.rerun();
    expect(await stranger.get(`/v1/tournaments/${id}`)).toMatchObject({ matchesDone: 0, matchesTotal: 6 });
    const booked = await server.db
      .selectFrom("matches")
      .select("id")
      .where("tournamentId", "=", id)
      .execute();
    expect(booked).toHaveLength(1);
    await admin.delete(`/v1/bots/${ids[0]}/ban`);
    return id;
  });
  await arena.settled();
  expect(await stranger.get(`/v1/tournaments/${id}`)).toMatchObject({
    status: "finished",
    matchesDone: 9,
    matchesTotal: 9,
  });
  expect(await arena.results()).toEqual(before);
});

test("only the admin reruns, one at a time, and cancelling changes nothing", async () => {
  const arena = await playedArena();
  const path = `${arena.path}/tournaments`;
  expect((await (await server.signUp()).call("POST", path, {})).status).toBe(403);
  expect((await stranger.call("POST", path, {})).status).toBe(401);

  const [board, details] = [await arena.board("cat"), await admin.get(arena.path)];
  await server.whileHeld(async () => {
    const start = () => admin.call("POST", path, { seed: "other" }, { "idempotency-key": "k" });
    const { id } = (await start()).body;
    expect(await start()).toMatchObject({ status: 202, body: { id } });
    expect((await admin.call("POST", path, {})).status).toBe(409);
    expect(await arena.board("cat")).toEqual({ ...board, settled: false });
    expect(await stranger.get(`/v1/tournaments/${id}`)).toMatchObject({ status: "running", matchesDone: 0 });
    expect(await admin.delete(`/v1/tournaments/${id}`)).toMatchObject({ status: "cancelled" });
    expect((await stranger.get(`/v1/tournaments/${id}`)).settings).not.toHaveProperty("seed");
  });
  await arena.settled();
  expect([await arena.board("cat"), await admin.get(arena.path)]).toEqual([board, details]);
});

test("new settings wait for a rerun, which newcomers join", async () => {
  const arena = await playedArena();
  expect(await admin.patch(arena.path, { settings: { gamesPerMatch: 3 } })).toMatchObject({
    needsRerun: true,
  });
  await arena.submit(firstStep);
  await arena.settled();
  expect((await arena.board("catcher")).items).toMatchObject([{ games: 4 }]);

  await server.whileHeld(async () => {
    await arena.rerun();
    await arena.submit({ ...chaser, name: "Newcomer" });
  });
  await arena.settled();
  expect((await arena.board("catcher")).items).toMatchObject([{ games: 6 }, { games: 6 }]);
});

test("a rerun gives a disqualified bot another chance", async () => {
  const arena = await server.arena({ gamesPerMatch: 1 });
  // Its first draw is above 0.7 with the arena's seed, but not in the trial or with the rerun's seed.
  const id = await arena.submit(cat("Unlucky", `if (turn === 1 && Math.random() > 0.7) throw 1;\n${STEP}`));
  await arena.submit(catcher("Chaser", CHASE));
  await arena.settled();
  expect((await stranger.get(`/v1/bots/${id}`)).status).toBe("disqualified");

  await admin.post(`${arena.path}/tournaments`, { seed: "lucky" });
  await arena.settled();
  expect(await stranger.get(`/v1/bots/${id}`)).toMatchObject({ status: "ranked", problem: null });
});

test("seeds are the admin's until the arena has moved on or is final", async () => {
  const arena = await playedArena({ seed: "secret" });
  const gameOf = async () => `/v1/matches/${(await arena.matches())[0].id}/games/1`;
  const [game, { liveTournamentId }] = [await gameOf(), await stranger.get(arena.path)];
  const { seed } = await admin.get(game);
  for (const path of [game, arena.path, "/v1/arenas", `/v1/tournaments/${liveTournamentId}`]) {
    expect(JSON.stringify(await stranger.get(path))).not.toMatch(new RegExp(`secret|${seed}`));
  }

  await arena.rerun();
  await arena.settled();
  expect((await stranger.get(game)).seed).toBeNull();

  await arena.rerun({ seed: "next" });
  await arena.settled();
  expect((await stranger.get(game)).seed).toBe(seed);
  expect((await stranger.get(await gameOf())).seed).toBeNull();

  await admin.patch(arena.path, { settings: { closesAt: "2020-01-01T00:00:00Z" } });
  expect((await stranger.get(arena.path)).settings.seed).toBe("next");
  expect(await admin.patch(arena.path, { settings: { closesAt: null } })).toMatchObject({ needsRerun: true });
});

test("closing refuses entrants, plays what was acknowledged, and makes the board final", async () => {
  const arena = await playedArena();
  const user = await server.signUp();
  const id = await server.whileHeld(async () => {
    const id = await arena.submit(firstStep, user);
    await admin.patch(arena.path, { settings: { closesAt: "2020-01-01T00:00:00+02:00" } });
    expect(await arena.board("cat")).toMatchObject({ settled: false, final: false });
    return id;
  });
  expect((await user.call("POST", `${arena.path}/bots`, firstStep)).status).toBe(409);
  expect((await user.call("POST", `/v1/bots/${id}/versions`, versionOf(firstStep))).status).toBe(409);
  expect((await user.call("DELETE", `/v1/bots/${id}`)).status).toBe(409);
  await arena.settled();
  const final = await arena.board("cat");
  expect(final).toMatchObject({ final: true, items: [{}, {}] });

  await admin.put(`/v1/bots/${id}/ban`, { reason: "Copied" });
  await arena.settled();
  expect(await arena.board("cat")).toMatchObject({ final: true, revision: final.revision + 1, items: [{}] });
  expect(await arena.board("cat", `?revision=${final.revision}`)).toEqual(final);
});

test.each([
  ["is final", false],
  ["is being rerun on its published seed", true],
])("reopening an arena that %s never lets a newcomer play on that seed", async (_name, isRerunning) => {
  const arena = await playedArena({ seed: "published" });
  await admin.patch(arena.path, { settings: { closesAt: "2020-01-01T00:00:00Z" } });
  const { liveTournamentId, settings } = await stranger.get(arena.path);
  expect(settings.seed).toBe("published");

  const newcomer = await server.whileHeld(async () => {
    if (isRerunning) await arena.rerun();
    const { rerunId } = await admin.patch(arena.path, { settings: { closesAt: null } });
    await admin.delete(`/v1/tournaments/${rerunId}`);
    return arena.submit(firstStep);
  });
  await arena.settled();
  expect((await admin.get(`/v1/bots/${newcomer}`)).provisional.waitingFor).toContain("a rerun on a new seed");
  expect((await admin.call("POST", `${arena.path}/tournaments`, { seed: "published" })).status).toBe(409);

  await arena.rerun();
  await arena.settled();
  expect(await arena.matches(`?bot=${newcomer}&tournament=${liveTournamentId}`)).toEqual([]);
  expect(await admin.get(`/v1/bots/${newcomer}`)).toMatchObject({ status: "ranked" });
  expect((await admin.get(arena.path)).settings.seed).not.toBe("published");
});

test("an idle arena becomes final once its closing time and the grace have passed", async () => {
  const closedFor = (ms) => server.arena({ closesAt: new Date(Date.now() - ms).toISOString() });
  expect(await admin.get((await closedFor(0)).path)).toMatchObject({
    closed: true,
    settled: true,
    final: false,
  });
  const arena = await closedFor(14_500);
  await expect.poll(async () => (await arena.board("cat")).final).toBe(true);
});
