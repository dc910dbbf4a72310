import { forgetOldTries, fromNow } from "@hilltop/store";
import { expect, test } from "vitest";
import { CHASE, catcher, firstStep } from "./support/bots.ts";
import { startServer } from "./support/server.ts";

const server = await startServer();
const { name: _name, ...draft } = firstStep;

test("a try meets a ranked bot on seeds of its own, counts for nothing, and is gone after a day", async () => {
  const [arena, user, rival] = [await server.arena(), await server.signUp(), await server.signUp()];
  const opponent = await arena.submit(catcher("Talker", `console.log("my plan");${CHASE}`), rival);
  await arena.submit(firstStep);
  await arena.settled();
  const before = [await arena.board("catcher"), await arena.matches()];

  const { id } = await user.post(`${arena.path}/tries`, { ...draft, opponent, games: 3 });
  await expect
    .poll(() => user.get(`/v1/tries/${id}`))
    .toMatchObject({ status: "finished", problem: null, seat: 0 });
  const { matchId } = await user.get(`/v1/tries/${id}`);
  expect((await user.get(`/v1/matches/${matchId}`)).bots[0].scores).toEqual([63, 63, 63]);
  const game = await user.get(`/v1/matches/${matchId}/games/1`);
  expect(game.seats.map(({ log }) => log)).toEqual(["", undefined]);
  expect(game.seed).not.toBe((await server.admin.get(`/v1/matches/${before[1][0].id}/games/1`)).seed);
  const seeds = await Array.fromAsync(
    [1, 2, 3],
    async (number) => (await user.get(`/v1/matches/${matchId}/games/${number}`)).seed,
  );
  expect(new Set(seeds).size).toBe(3);
  expect([await arena.board("catcher"), await arena.matches()]).toEqual(before);
  expect((await rival.call("GET", `/v1/tries/${id}`)).status).toBe(403);

  await server.db
    .updateTable("tries")
    .set({ createdAt: fromNow(-25 * 3_600_000) })
    .execute();
  await forgetOldTries(server.db);
  expect((await user.call("GET", `/v1/matches/${matchId}`)).status).toBe(404);
});

test("tries are limited, go ahead of other work, and name their possible opponents", async () => {
  const [arena, user] = [await server.arena(), await server.signUp()];
  const attempt = (more = {}) => user.call("POST", `${arena.path}/tries`, { ...draft, ...more });
  expect((await attempt({ opponent: "Random Cat" })).body).toMatchObject({
    status: 422,
    detail: expect.stringContaining("Random Catcher"),
  });
  await server.whileHeld(async () => {
    await arena.submit(firstStep);
    expect((await Promise.all([attempt(), attempt(), attempt()])).map(({ status }) => status).sort()).toEqual(
      [202, 202, 429],
    );
    const tasks = await server.db.selectFrom("tasks").select("kind").orderBy("priority").execute();
    expect(tasks.map(({ kind }) => kind)).toEqual(["try", "try", "build"]);
  });
});
