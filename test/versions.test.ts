import { expect, test } from "vitest";
import {
  allergic,
  cat,
  catcher,
  chaser,
  filler,
  firstStep,
  MEETS_SIGNER,
  ruleScore,
  STEP,
  signer,
  versionOf,
} from "./support/bots.ts";
import { startServer } from "./support/server.ts";

const server = await startServer();
const { admin, stranger } = server;
const botOf = (id) => stranger.get(`/v1/bots/${id}`);

test("a syntax error is rejected with its file, line and message", async () => {
  const arena = await server.arena();
  const id = await arena.submit(cat("Typo", "return [1, ;"));
  await arena.settled();
  const problem = { kind: "build", file: "bot.js", line: 2, message: 'bot.js:2: Unexpected ";"' };
  expect(await botOf(id)).toMatchObject({ status: "rejected", problem });
  expect(JSON.stringify(await botOf(id))).not.toContain("return [1");
  expect((await admin.get(`/v1/bots/${id}`)).problem.output).toContain("return [1, ;");
});

test("an illegal move in the trial is rejected with the move, the reason and a replay", async () => {
  const arena = await server.arena();
  const id = await arena.submit(catcher("Repeats", "return [0, 0];"));
  await arena.settled();
  const { status, problem } = await botOf(id);
  expect({ status, kind: problem.kind }).toEqual({ status: "rejected", kind: "illegal-move" });
  expect(problem.message).toContain("Returned [0, 0]: cell (0, 0) holds a bucket");
  const game = await stranger.get(problem.replay);
  expect(game.moves).toHaveLength(2);
  expect(game.seats[1]).toMatchObject({ botId: id, fault: { kind: "illegal-move", move: 2 } });
});

test("the log, the stack and the board are for the owner alone", async () => {
  const arena = await server.arena();
  const [owner, rival] = [await server.signUp(), await server.signUp()];
  const id = await arena.submit(cat("Talker", 'console.log("my plan");\nthrow new Error("oops");'), owner);
  await arena.settled();

  const { problem } = await owner.get(`/v1/bots/${id}`);
  expect(problem).toMatchObject({
    kind: "error",
    line: 3,
    stack: expect.stringContaining("takeTurn (bot.js:3"),
  });
  const [seat] = (await owner.get(problem.replay)).seats;
  expect(seat).toMatchObject({
    log: "my plan\n",
    fault: { stack: problem.stack, view: expect.stringContaining("C") },
  });
  for (const other of [rival, stranger]) {
    for (const path of [
      `/v1/bots/${id}`,
      `/v1/bots/${id}/versions/1`,
      `${arena.path}/bots`,
      problem.replay,
    ]) {
      expect(JSON.stringify(await other.get(path))).not.toMatch(/my plan|takeTurn|"view"/);
    }
  }

  await admin.patch(arena.path, { settings: { publicSources: true } });
  expect((await stranger.get(`/v1/bots/${id}/versions/1`)).files["bot.js"]).toContain("my plan");
});

test("a disqualified bot's games count for nobody, until its opponent leaves", async () => {
  const arena = await server.arena();
  const id = await arena.submit(allergic);
  for (const bot of [firstStep, chaser]) await arena.submit(bot);
  await arena.settled();
  expect(await botOf(id)).toMatchObject({ status: "ranked" });

  const signerId = await arena.submit(signer);
  await arena.settled();
  expect(await botOf(id)).toMatchObject({
    status: "disqualified",
    rankedVersion: null,
    problem: { kind: "illegal-move" },
  });
  expect((await arena.board("catcher")).items).toMatchObject([{ games: 2 }, { games: 2 }]);

  const played = await arena.matches();
  const counted = (matches) =>
    matches.flatMap(({ counts, bots }) => (counts ? `${bots.map(({ name }) => name)}` : [])).sort();
  expect(counted(played)).toEqual(["First step,Chaser", "First step,Signer"]);
  await admin.delete(`/v1/bots/${signerId}`);
  await arena.settled();
  expect(await botOf(id)).toMatchObject({ status: "ranked", problem: null });
  expect(await botOf(signerId)).toMatchObject({ status: "withdrawn", rankedVersion: null });
  expect((await arena.board("catcher")).items).toMatchObject([{ name: "Chaser", games: 4, score: 63 }]);
  expect(await arena.matches()).toEqual(played.map((match) => ({ ...match, counts: expect.any(Boolean) })));
  expect(counted(await arena.matches())).toEqual(["Allergic,Chaser", "First step,Chaser"]);
});

test("a broken upload never costs a place, and a good one replaces its elders for good", async () => {
  const arena = await server.arena();
  const id = await arena.submit(firstStep);
  await arena.submit(signer);
  const lastStep = cat("", STEP.replace("find", "findLast"));
  await arena.settled();
  for (const [bot, status, rankedVersion] of [
    [cat("", "}"), "rejected", 1],
    [allergic, "disqualified", 1],
    [lastStep, "ranked", 4],
  ]) {
    await admin.post(`/v1/bots/${id}/versions`, versionOf(bot));
    await arena.settled();
    expect(await botOf(id)).toMatchObject({ status, rankedVersion });
    expect((await arena.board("cat")).items).toMatchObject([{ version: rankedVersion }]);
  }
  const { items } = await stranger.get(`/v1/bots/${id}/versions`);
  expect(items.map(({ status }) => status)).toEqual(["replaced", "rejected", "replaced", "ranked"]);
  expect(await arena.scores("catcher")).toEqual([["Signer", ruleScore(lastStep, signer)]]);
});

test("with forfeits a faulty bot stays in, and the game scores against it", async () => {
  const arena = await server.arena({ onFault: "forfeit" });
  await arena.submit(cat("Thrower", `if (${MEETS_SIGNER}) throw 1;\n${STEP}`));
  await arena.submit(signer);
  await arena.submit(catcher("Mute", ""));
  await arena.settled();
  expect(await arena.scores("catcher")).toEqual([
    ["Signer", 0],
    ["Mute", 239],
  ]);
  expect((await arena.board("cat")).items).toMatchObject([{ score: 119.5, games: 4 }]);
});

test("a ban outlasts a rerun, and a reinstated bot plays what it missed", async () => {
  const arena = await server.arena();
  const id = await server.whileHeld(async () => {
    const id = await arena.submit(chaser);
    await admin.put(`/v1/bots/${id}/ban`, { reason: "Puppet" });
    expect(await admin.get(`${arena.path}/progress`)).toMatchObject({ building: 0 });
    return id;
  });
  await arena.submit(filler);
  await arena.submit(firstStep);
  await admin.post(`${arena.path}/tournaments`);
  await arena.settled();
  expect(await botOf(id)).toMatchObject({ status: "banned", banReason: "Puppet" });
  expect(await arena.scores("catcher")).toEqual([["Filler", 239]]);
  expect((await admin.call("POST", `/v1/bots/${id}/versions`, versionOf(chaser))).status).toBe(409);

  await admin.delete(`/v1/bots/${id}/ban`);
  await arena.settled();
  expect(await arena.scores("cat")).toEqual([["First step", (63 + 239) / 2]]);
});
