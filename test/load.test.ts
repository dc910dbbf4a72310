import { descendantsOf } from "@hilltop/sandbox/testing";
import { pruneReplays } from "@hilltop/store";
import { expect, test } from "vitest";
import { cat, catcher, chaser, FILL, firstStep, STEP, wanderer } from "./support/bots.ts";
import { startServer } from "./support/server.ts";

const server = await startServer({ slots: 1, timing: { jobMs: 1000 } });
const { admin } = server;

test("a newcomer's matches don't wait behind a slow bot's", async () => {
  const arena = await server.arena({ gamesPerMatch: 4, moveCpuMs: 200 });
  for (const name of ["A", "B", "C"]) await arena.submit({ ...chaser, name });
  await arena.settled();
  const think = "const end = Date.now() + (turn <= 5 ? 150 : 0); while (Date.now() < end);";
  const slow = await arena.submit(cat("Slow", `${think} ${STEP}`));
  await expect.poll(async () => (await admin.get(`/v1/bots/${slow}`)).status).toBe("playing");

  const quick = await arena.submit(firstStep);
  await expect.poll(async () => (await admin.get(`/v1/bots/${quick}`)).status).toBe("ranked");
  expect((await arena.matches(`?bot=${slow}`)).length).toBeLessThan(2);

  // They play alike, so the match that made way has lost and doubled nothing.
  await arena.settled();
  const [first, second] = (await arena.board("cat")).items;
  expect([second.total, second.games]).toEqual([first.total, 12]);
});

test("pruning keeps every result, and a match's first, best and worst games", async () => {
  const arena = await server.arena({ gamesPerMatch: 12 });
  for (const bot of [wanderer, firstStep, chaser]) await arena.submit(bot);
  await arena.settled();
  const read = async () =>
    Promise.all((await arena.matches()).map(({ id }) => admin.get(`/v1/matches/${id}`)));
  expect((await read()).map(({ replays }) => replays.length)).toEqual([12, 12]);

  await pruneReplays(server.db, 0);
  const [varied, repeated] = await read();
  const { scores } = varied.bots[0];
  const extremes = [Math.min(...scores), Math.max(...scores)].map((score) => scores.indexOf(score) + 1);
  expect(new Set(varied.replays)).toEqual(new Set([1, ...extremes]));
  for (const { id, bots, replays } of [varied, repeated]) {
    for (const [index, score] of bots[0].scores.entries()) {
      const game = await admin.get(`/v1/matches/${id}/games/${index + 1}`);
      expect([game.seats[0].score, game.moves?.length]).toEqual([
        score,
        replays.includes(index + 1) ? score : undefined,
      ]);
    }
  }
});

test("over 500 matches, the processes and their memory stay flat", async () => {
  const arena = await server.arena({ gamesPerMatch: 1, onFault: "forfeit" });
  const quitter = (index) =>
    catcher(`${index}`, `return turn < 3 ? (() => { ${FILL} })() : null; // ${index % 2}`);
  for (let index = 0; index < 10; index++) {
    await arena.submit({ ...firstStep, name: `${index}` });
    await arena.submit(quitter(index));
  }
  const samples = [];
  for (let round = 0; round < 5; round++) {
    await admin.post(`${arena.path}/tournaments`);
    await arena.settled();
    expect(await arena.matches()).toHaveLength(100);
    const family = descendantsOf(process.pid).filter(({ command }) => !command.startsWith("ps "));
    samples.push({ processes: family.length, megabytes: family.reduce((sum, { rssMb }) => sum + rssMb, 0) });
  }
  const [first, ...later] = samples;
  for (const { processes, megabytes } of later) {
    expect(processes).toBeLessThanOrEqual(first.processes);
    expect(megabytes).toBeLessThan(first.megabytes + 75);
  }
});
