import { setTimeout as sleep } from "node:timers/promises";
import { builtInGames, faultOf, makeRandom, SeatFault } from "@hilltop/games";
import { completeGame } from "@hilltop/games/own/complete";
import { expect, test } from "vitest";
import { startReceiver } from "./support/receiver.ts";
import { startServer } from "./support/server.ts";

const delays = makeRandom("delays");

/** The higher number wins, give or take two. Matches end out of order. */
const highest = completeGame(
  {
    id: "highest",
    format: "ladder",
    roles: [{ id: "player", better: "higher" }],
    async referee({ seats, random }) {
      const answers = await Promise.all(seats.map((seat) => seat.ask(null, Number).catch(faultOf)));
      await sleep(delays.int(0, 30));
      return {
        scores: answers.map((answer) => (answer instanceof SeatFault ? 0 : answer + random.int(0, 2))),
      };
    },
  },
  { folder: new URL("./", import.meta.url) },
);
const server = await startServer({ games: new Map([...builtInGames, [highest.id, highest]]) });

const saying = (name, body) => ({ name, language: "js", source: `function takeTurn() { ${body} }` });
const worth = (number) => saying(`${number}`, `return ${number};`);
const names = async (arena) => (await arena.scores("player")).map(([name]) => name);

async function ladderOf(bots) {
  const arena = await server.arena({ gamesPerMatch: 1, gamesPerBot: 12 }, "highest");
  const ids = [];
  for (const bot of bots) ids.push(await arena.submit(bot));
  await arena.settled();
  return { ...arena, ids };
}

test("a ladder settles, wakes for a newcomer, and announces it", async () => {
  const arena = await ladderOf([worth(10)]);
  expect(await names(arena)).toEqual([]);
  await arena.submit(worth(20));
  await arena.submit(saying("Crasher", "throw 1;"));
  await arena.settled();
  const board = await arena.board("player");
  expect(board).toMatchObject({ format: "ladder", better: "higher", settled: true });
  expect(await names(arena)).toEqual(["20", "10", "Crasher"]);
  for (const { score, ci95, total, games } of board.items) {
    expect([ci95[0] < score, score < ci95[1], total, games >= 12]).toEqual([true, true, null, true]);
  }

  const receiver = await startReceiver();
  await server.admin.post(`${arena.path}/webhooks`, { url: receiver.url });
  await arena.submit(worth(30));
  await arena.settled();
  expect(await names(arena)).toEqual(["30", "20", "10", "Crasher"]);
  await expect
    .poll(() => receiver.requests.flatMap(({ body }) => JSON.parse(body).data.changes))
    .toContainEqual(expect.objectContaining({ name: "30", from: null }));
});

test("a new version takes its bot's place, and a withdrawn bot leaves", async () => {
  const arena = await ladderOf([10, 20, 30].map(worth));
  const { language, source } = worth(40);
  await server.admin.post(`/v1/bots/${arena.ids[0]}/versions`, { language, source });
  await server.admin.delete(`/v1/bots/${arena.ids[1]}`);
  await arena.settled();
  expect((await arena.board("player")).items).toMatchObject([{ name: "10", version: 2 }, { name: "30" }]);
  expect(await server.admin.get(`/v1/bots/${arena.ids[0]}/versions/1`)).toMatchObject({ status: "replaced" });
});

test("a rerun gives the same ratings, in whichever order its matches end", async () => {
  const arena = await ladderOf([1, 2, 3, 4].map(worth));
  const rerun = async (seed) => {
    const { id } = await server.admin.post(`${arena.path}/tournaments`, { seed });
    await arena.settled();
    const tournament = await server.admin.get(`/v1/tournaments/${id}`);
    expect(tournament).toMatchObject({ status: "finished", matchesDone: tournament.matchesTotal });
    return arena.scores("player");
  };
  const first = await rerun("a");
  expect(await rerun("b")).not.toEqual(first);
  expect(await rerun("a")).toEqual(first);
});

test("an Ants arena refuses a map that can't be played, and names the cause", async () => {
  const settings = { options: { maps: ["rows 1\ncols 2\nplayers 2\nm 0?"] } };
  const { status, body } = await server.admin.call("POST", "/v1/arenas", {
    slug: "a",
    game: "ants",
    settings,
  });
  expect([status, body.detail]).toEqual([400, expect.stringMatching(/maps.*Map 1: .*\?/)]);
});
