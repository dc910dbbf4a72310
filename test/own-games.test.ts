import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { answering, ownGames } from "./support/games.ts";
import { blocksOf } from "./support/manual.ts";
import { desk, hilltop } from "./support/processes.ts";
import { startReceiver } from "./support/receiver.ts";
import { startServer } from "./support/server.ts";

const examplesIn = (page) => blocksOf(page).map(({ code }) => code);
const [dilemma, titForTat, traitor] = examplesIn("own-games.md");

const gameWith = (id, referee) => `export default {
  id: "${id}", format: "solo", roles: [{ id: "player", better: "higher" }], fatalFaults: [],
  async referee({ seats: [seat] }) { const answer = await seat.ask(1, (move) => move);
    ${referee}
  },
};`;

const modules = {
  // As Notepad saves it.
  "dilemma.ts": Buffer.from(`\uFEFF${dilemma.replaceAll("\n", "\r\n")}`, "utf16le"),
  "echo.ts": gameWith("echo", "return { scores: [answer] };"),
  "drawn.ts": `import { hostname } from "node:os"; export const draw = hostname; ${gameWith("drawn", "")}`,
  "throws.ts": gameWith("throws", 'throw new Error("O\\0ops");'),
  "typo.ts": "export default {\n  id: ;",
  "exits.ts": "process.exit(1);",
  "partial.ts": 'export default { id: "partial", format: "league" };',
  "twin.ts": gameWith("ants", ""),
};
const { games, problems } = await ownGames(modules);
const server = await startServer({ games, timing: { retryMs: 1 } });

test("the tutorial's game is short, and plays as the tutorial says", async () => {
  expect(dilemma.split("\n").length).toBeLessThan(60);
  const { json } = desk({
    "games/dilemma.ts": { source: dilemma },
    "tit-for-tat.py": { source: titForTat },
    "traitor.lua": { source: traitor },
  });
  expect(await json("play dilemma tit-for-tat.py traitor.lua", { HILLTOP_GAMES_DIR: "games" })).toMatchObject(
    {
      code: 0,
      bots: [{ score: 99 }, { score: 104 }],
    },
  );
});

test("it gets an arena, with a leaderboard, webhooks and replays", async () => {
  const [arena, receiver] = [
    await server.arena({ options: { rounds: 10 } }, "dilemma"),
    await startReceiver(),
  ];
  await server.admin.post(`${arena.path}/webhooks`, { url: receiver.url });
  await arena.submit({ name: "Tit for tat", language: "python", source: titForTat });
  await arena.submit({ name: "Traitor", language: "lua", source: traitor });
  await arena.submit(answering('"cooperate"'));
  const wrong = await arena.submit(answering('"maybe"'));
  await arena.settled();

  expect(await arena.scores("player")).toEqual([
    ["Traitor", (14 + 50) / 2],
    ["Tit for tat", (9 + 30) / 2],
    ['"cooperate"', (0 + 30) / 2],
  ]);
  expect(await server.admin.get(`/v1/bots/${wrong}`)).toMatchObject({
    status: "disqualified",
    problem: { message: 'Returned "maybe": expected "cooperate" or "defect"' },
  });
  const [match] = await arena.matches();
  expect((await server.stranger.get(`/v1/matches/${match.id}/games/1`)).moves).toHaveLength(10);
  await expect.poll(() => receiver.requests.length).toBeGreaterThan(0);
});

test("a solo game is ranked by its score, and its answers are its replay", async () => {
  const arena = await server.arena({}, "echo");
  for (const answer of [3, 7]) await arena.submit(answering(answer));
  await arena.settled();
  expect(await arena.scores("player")).toEqual([
    ["7", 7],
    ["3", 3],
  ]);
  const [match] = await arena.matches();
  expect((await server.stranger.get(`/v1/matches/${match.id}/games/1`)).moves).toEqual([
    [match.bots[0].score],
  ]);
});

test("a module that doesn't load is left out, with the cause", () => {
  expect(games.get("drawn").drawing).toBeUndefined();
  expect(problems).toEqual([
    expect.stringMatching(/The drawing of "drawn" is left out\. .*Could not resolve "node:os"/s),
    expect.stringMatching(/exits\.ts is left out\. It ended before it had loaded/),
    expect.stringMatching(/partial\.ts is left out\. format: .*referee: must be a function/),
    expect.stringMatching(/twin\.ts is left out\. There is already a game "ants"/),
    expect.stringMatching(/typo\.ts:2:\d+: ERROR: Unexpected ";"/),
  ]);
});

test("a referee that throws blocks its match, and blames no bot", async () => {
  const arena = await server.arena({}, "throws");
  const id = await arena.submit(answering(1));
  await expect
    .poll(async () => (await server.admin.get("/v1/queue/blocked")).items)
    .toMatchObject([{ arena: arena.slug, reason: expect.stringMatching(/O.ops \(.*throws\.ts:4\)/) }]);
  expect(await server.admin.get(`/v1/bots/${id}`)).toMatchObject({ status: "playing", problem: null });
});

test.each([
  [
    "can't read an answer",
    "await seat.ask(1, (move) => move.trim());",
    /trim is not a function, while reading 1 from one/,
  ],
  ["loops", "for (;;);", /It hung/],
  ["waits for ever", "await new Promise(() => {});", /It hung/],
  ["exits", "process.exit(0);", /ended its process/],
  ["gives a tie-break of 1e308", "return { scores: [1], tiebreaks: [1e308] };", /bad outcome.*tiebreaks/s],
  ["gives no scores", "return {};", /bad outcome/],
])("a referee that %s is the host's fault", async (_, referee, reason) => {
  const { run } = desk({ "games/bad.ts": { source: gameWith("bad", referee) }, "one.js": answering(1) });
  expect(await run("play bad one.js", { HILLTOP_GAMES_DIR: "games" })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(reason),
  });
});

test("new-game writes a game that plays with its starters", async () => {
  const { run, json } = desk();
  const env = { HILLTOP_GAMES_DIR: "games" };
  expect(await run("new-game auction")).toMatchObject({ code: 0 });
  expect(await run("new-game auction")).toMatchObject({ code: 1, stderr: expect.stringContaining("exists") });
  for (const language of ["js", "lua"]) await json(`new auction ${language} -l ${language}`, env);
  expect(await json("play auction js lua -n 1", env)).toMatchObject({
    code: 0,
    bots: [{ score: 0 }, { score: 0 }],
  });
});

test("the kit of calls in the docs serves every language, and a person", async () => {
  const [kit, game, bot] = examplesIn("calls.md");
  const { json, folder } = desk({
    "games/guess/kit/calls.ts": { source: kit },
    "games/guess/game.ts": { source: game },
    "halve.py": { source: bot },
    "up.js": { source: "for (let n = 1; guess(n) === HIGHER; n++);" },
    "down.lua": { source: "for n = 100, 1, -1 do guess(n) end" },
  });
  const scores = [];
  for (const file of ["halve.py", "up.js", "down.lua"]) {
    scores.push((await json(`play guess ${file} -n 3`, { HILLTOP_GAMES_DIR: "games" })).bots[0].score);
  }
  expect(scores[0]).toBeLessThanOrEqual(7);
  expect(scores[1] + scores[2]).toBeCloseTo(101);

  const person = hilltop(["hand", "guess"], { HILLTOP_GAMES_DIR: "games" }, folder);
  person.type(`guess("one")\n${Array.from({ length: 100 }, (_, index) => `guess(${index + 1})\n`).join("")}`);
  const { code, stdout, stderr } = await person.ended;
  expect([code, stdout + stderr]).toEqual([0, expect.stringContaining("guess() expects a number")]);
});

test("an entrant starts and tries a bot for a game that only the server has", async () => {
  const [arena, ada] = [await server.arena({ options: { rounds: 10 } }, "dilemma"), await server.signUp()];
  await arena.submit(answering('"defect"', "Traitor"));
  await arena.submit(answering('"cooperate"'));
  await arena.settled();
  const { json, run, folder } = desk({ "tit-for-tat.py": { source: titForTat } });
  await run(`login ${server.url} --token ${ada.token}`);
  expect(await json(`new ${arena.slug}`)).toMatchObject({ game: "dilemma", files: ["bot.js"] });
  expect(await json(`try ${arena.slug} my-player`)).toMatchObject({
    code: 3,
    problem: { kind: "illegal-move" },
  });
  expect(await json(`try ${arena.slug} tit-for-tat.py --opponent traitor`)).toMatchObject({
    code: 0,
    bots: [{ score: 9 }, { name: "Traitor", score: 14 }],
  });
  expect(readFileSync(`${folder}/replay.html`, "utf8")).toContain('"moves":[["cooperate","defect"]');
});
