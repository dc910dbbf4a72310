import { builtInGames, houseBotSource } from "@hilltop/games";
import { expect, test } from "vitest";
import { answering, gameModule, ownGames } from "./support/games.ts";
import { desk } from "./support/processes.ts";
import { startServer } from "./support/server.ts";

/** Each bot scores its own answer less the other's. The referee lets a fault through. */
const { games } = await ownGames({
  "margin.ts": gameModule(
    "margin",
    "panel",
    `async referee({ seats, random }) {
      const luck = random.next();
      const [a, b] = await Promise.all(seats.map((seat) => seat.ask({ luck, other: seats[1 - seat.index].bot.name }, Number)));
      return { scores: [a - b, b - a] };
    }`,
  ),
});
const server = await startServer({ games });
const { admin, stranger } = server;
const reference = (expression, name) => ({ ...answering(expression, name), reference: true });

test("each bot plays only the reference bots, which take no rank and keep their sources", async () => {
  const [arena, ada] = [await server.arena({ publicSources: true }, "margin"), await server.signUp()];
  const first = await arena.submit(answering(10), ada);
  await arena.settled();
  expect((await admin.get(arena.path)).waitingFor).toMatch(/reference bots/);
  expect((await ada.call("POST", `${arena.path}/bots`, reference(0))).status).toBe(403);

  const [easy] = [await arena.submit(reference(1, "Easy")), await arena.submit(reference(5, "Hard"))];
  await arena.settled();
  const alone = (await arena.board("player")).items[0];
  expect(alone).toMatchObject({ score: 7, games: 8, wins: 1 });

  for (const answer of [0, 3]) await arena.submit(answering(answer), ada);
  await arena.settled();
  const { items, references } = await arena.board("player");
  expect(items).toMatchObject([
    { ...alone, previousRank: 1 },
    { rank: 2, score: 0, wins: 0.5 },
    { rank: 3, score: -3 },
  ]);
  expect(references.map(({ name, rank, games }) => [name, rank, games])).toEqual([
    ["Easy", undefined, 12],
    ["Hard", undefined, 12],
  ]);
  expect(await arena.matches()).toHaveLength(3 * 2 * 2);
  expect(await stranger.get(`/v1/bots/${easy}/versions/1`)).not.toHaveProperty("files");
  expect(await stranger.get(`/v1/bots/${first}/versions/1`)).toHaveProperty("files");

  await admin.post(`/v1/bots/${easy}/versions`, { language: "js", source: answering(3).source });
  await arena.settled();
  expect(await arena.scores("player")).toEqual([
    ["10", 6],
    ["3", -1],
    ["0", -4],
  ]);
  expect((await admin.get(`/v1/bots/${first}/ranks`)).items.map(({ rank }) => rank)).toEqual([1]);
});

test("a reference bot's fault is reported to the host, and costs no entrant", async () => {
  const arena = await server.arena({ gamesPerMatch: 8 }, "margin");
  const flaky = await arena.submit(
    reference('(view.other === "Unlucky" && view.luck < 0.5 ? view.no.such : 1)', "Flaky"),
  );
  for (const name of ["Lucky", "Unlucky"]) await arena.submit(answering(10, name));
  await arena.settled();
  expect((await arena.board("player")).items).toMatchObject(
    Array(2).fill({ rank: 1, score: 9, games: 16, faults: 0 }),
  );
  expect(await admin.get(`/v1/bots/${flaky}`)).toMatchObject({
    status: "ranked",
    reference: true,
    problem: { kind: "error" },
  });
  expect((await admin.get("/v1/warnings")).items).toEqual([
    { message: expect.stringMatching(/reference bot Flaky .* has had a fault/) },
  ]);
});

test("Catch the Cat as a panel gives the board that `hilltop tournament` does", async () => {
  const game = builtInGames.get("catch-the-cat");
  const upload = (name) => {
    const bot = game.houseBots.find((each) => each.name === name);
    const { entry, files } = houseBotSource(game, bot);
    return {
      name,
      role: bot.role,
      entry,
      files: Object.fromEntries([...files].map(([path, bytes]) => [path, `${bytes}`])),
    };
  };
  const arena = await server.arena({ format: "panel" });
  for (const name of ["Random Cat", "Random Catcher"])
    await arena.submit({ ...upload(name), reference: true });
  const starters = (await admin.get("/v1/games/catch-the-cat/starters")).items.filter(
    ({ language }) => language === "javascript",
  );
  for (const { role, files } of starters) await arena.submit({ name: role, role, files });
  await arena.settled();

  const { json } = desk(
    Object.fromEntries(
      starters.map(({ role, files }) => [`bots/${role}s/${role}.js`, { source: files["bot.js"] }]),
    ),
  );
  const local = await json(
    "tournament catch-the-cat bots -n 2 -s test --format panel --reference random-cat random-catcher",
  );
  expect(local.matches).toBe(2);
  for (const { role, items, references } of local.leaderboards) {
    expect([items.length, references.length]).toEqual([1, 1]);
    expect(await arena.board(role)).toMatchObject({ items, references });
  }
});

test("an entrant whose every game a reference bot spoils gets no score until that bot is mended", async () => {
  const arena = await server.arena({}, "margin");
  const broken = await arena.submit(reference("view.no.such", "Broken"));
  const entrant = await arena.submit(answering(10));
  await arena.settled();
  expect((await arena.board("player")).items).toEqual([]);
  expect((await admin.get(`/v1/bots/${entrant}`)).provisional.waitingFor).toMatch(/mend a reference bot/);

  await admin.post(`/v1/bots/${broken}/versions`, { language: "js", source: answering(3).source });
  await arena.settled();
  expect(await arena.scores("player")).toEqual([["10", 7]]);
});
