import { LIMITS } from "@hilltop/contract";
import { builtInGames } from "@hilltop/games";
import { parseField } from "@hilltop/games/catch-the-cat/kit/field";
import { play, startingBoard } from "@hilltop/games/catch-the-cat/rules";
import { expect, test } from "vitest";
import { chaser, firstStep } from "./support/bots.ts";
import { hilltop } from "./support/processes.ts";
import { startServer } from "./support/server.ts";

const server = await startServer({ slots: 1 });

async function sit(arena, user, seat) {
  const { id } = await user.post(`${arena.path}/hand-games`, seat);
  const path = `/v1/hand-games/${id}`;
  const next = async () => {
    await expect.poll(async () => (await user.get(path)).status).not.toBe("waiting");
    return user.get(path);
  };
  const move = async (text) => {
    await user.post(`${path}/moves`, { turn: (await next()).turn, move: text });
    return next();
  };
  return { path, next, move };
}

test("a person catches a ranked cat, gets another go after an illegal move, and holds up no ranked work", async () => {
  const [arena, user] = [await server.arena(), await server.signUp()];
  const opponent = await arena.submit(firstStep);
  await arena.submit(chaser);
  await arena.settled();
  const game = await sit(arena, user, { role: "catcher", opponent });
  expect(await game.move("[5, 5]")).toMatchObject({
    status: "your-turn",
    state: { moves: [], refusal: expect.stringContaining("cat") },
  });

  // The worker has one slot.
  await arena.submit({ ...chaser, name: "Meanwhile" });
  await arena.settled();

  const catcher = new Function(`${chaser.source}; return takeTurn;`)();
  let now = await game.next();
  for (let turns = 0; turns < 121 && now.status === "your-turn"; turns++)
    now = await game.move(
      JSON.stringify(catcher(parseField(now.state.moves.reduce(play, startingBoard()).cells))),
    );
  expect(now).toMatchObject({
    status: "finished",
    state: { seats: [{ name: firstStep.name, score: 63 }, { name: "You" }] },
  });
  expect(await arena.matches()).toHaveLength(2);
});

test.each([
  ["ants", "[]"],
  ["halite2", "[]"],
  ["high-ground", "brace"],
  ["leek-duel", ""],
  ["maze", '["move", "North"]'],
])("%s takes a typed move", async (id, move) => {
  const game = await sit(await server.arena({}, id), await server.signUp(), {
    role: builtInGames.get(id).roles[0].id,
  });
  const before = await game.next();
  const after = await game.move(move);
  expect(after).toMatchObject({ status: "your-turn", turn: before.turn + 1 });
  expect(after.state.refusal).toBeFalsy();
  await server.admin.delete(game.path);
});

test("a new game ends the earlier one, and only so many begin in a minute", async () => {
  const [arena, user] = [await server.arena(), await server.signUp()];
  const first = await sit(arena, user, { role: "cat" });
  for (let count = 1; count < LIMITS.handGamesPerMinute; count++) await sit(arena, user, { role: "cat" });
  expect((await first.next()).status).toBe("left");
  expect((await user.call("POST", `${arena.path}/hand-games`, { role: "cat" })).status).toBe(429);
});

test("an idle game ends", async () => {
  await server.whileHeld(async () => {}, { timing: { handIdleMs: 300 } });
  const user = await server.signUp();
  const game = await sit(await server.arena(), user, { role: "cat" });
  await expect.poll(async () => (await user.get(game.path)).status).toBe("idle");
  await server.whileHeld(async () => {});
});

test("the command line plays by hand, here and on a server", async () => {
  const arena = await server.arena({ options: { turns: 9 } }, "high-ground");
  const remote = [arena.slug, "--arena", "--url", server.url, "--token", (await server.signUp()).token];
  for (const args of [["high-ground", "-O", "turns=9"], remote]) {
    const command = hilltop(["hand", ...args, "--json"]);
    command.type(`up\n${"stay\n".repeat(9)}`);
    const { code, stdout, stderr } = await command.ended;
    expect([code, stderr]).toEqual([0, expect.stringMatching(/"up".*\nYour move/)]);
    expect(JSON.parse(stdout).seats).toContainEqual(expect.objectContaining({ name: "You", fault: null }));
  }
});
