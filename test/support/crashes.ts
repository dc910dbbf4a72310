import { descendantsOf, liveProcesses } from "@hilltop/sandbox/testing";
import { expect } from "vitest";
import { chaser, filler, firstStep, signer, wanderer } from "./bots.ts";

export async function startContest(server) {
  const arena = await server.arena({ gamesPerMatch: 5 });
  for (const bot of [wanderer, firstStep, chaser, signer, filler]) await arena.submit(bot);
  return arena;
}

/** Kills a process once a match is done and others aren't, and checks that it leaves nothing behind. */
export async function killMidway(process, server, arena) {
  const progress = () => server.admin.get(`${arena.path}/progress`);
  await expect.poll(async () => (await progress()).matchesDone).toBeGreaterThan(0);
  const children = descendantsOf(process.pid).map(({ pid }) => pid);
  expect([children.length > 0, (await progress()).settled]).toEqual([true, false]);
  await process.kill("SIGKILL");
  await expect.poll(() => liveProcesses().filter(({ pid }) => children.includes(pid))).toEqual([]);
}

export async function expectUndisturbed(server, arena) {
  const undisturbed = await startContest(server);
  await Promise.all([arena.settled(), undisturbed.settled()]);
  expect(await arena.results()).toEqual(await undisturbed.results());
  expect(await arena.matches()).toMatchObject(Array(6).fill({ games: 5 }));
}
