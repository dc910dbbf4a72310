import { readFileSync } from "node:fs";
import { join } from "node:path";
import { storageUsed } from "@hilltop/store";
import { parse } from "csv-parse/sync";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { ADMIN_TOKEN } from "./support/client.ts";
import { enrol, longAgo } from "./support/course.ts";
import { answering, gameModule, ownGames } from "./support/games.ts";
import { desk } from "./support/processes.ts";
import { startReceiver } from "./support/receiver.ts";
import { startServer } from "./support/server.ts";

/** Each bot scores its own answer less the other's. */
const { games } = await ownGames({
  "margin.ts": gameModule(
    "margin",
    "panel",
    `async referee({ seats, random }) {
      const [a, b] = await Promise.all(seats.map((seat) => seat.ask({ luck: random.next() }, Number)));
      return { scores: [a - b, b - a] };
    }`,
  ),
});
const server = await startServer({ games });
const { admin, stranger } = server;
const inAnHour = () => new Date(Date.now() + 3_600_000).toISOString();
const versionOf = (answer) => ({ language: "js", source: answering(answer).source });

async function course(settings = {}) {
  const arena = await server.arena(settings, "margin");
  const member = async (access, more?) => enrol(server, arena, await server.signUp(), access, more);
  await arena.submit({ ...answering(1, "Easy"), reference: true });
  return { arena, member };
}

test("partners share their team's bots and its quota, which a banned bot doesn't fill", async () => {
  const { arena, member } = await course({ maxBotsPerUser: 1 });
  const [ada, bob] = [await member("entrant", { team: "Owls" }), await member("entrant", { team: "Owls" })];
  const id = await arena.submit(answering(5), ada);
  await arena.settled();
  expect((await bob.call("POST", `${arena.path}/bots`, answering(6))).body.detail).toMatch(
    /^Your team has reached/,
  );
  await bob.post(`/v1/bots/${id}/versions`, versionOf(7));
  await bob.patch(`/v1/bots/${id}`, { name: "Renamed" });
  await arena.settled();
  expect((await bob.get("/v1/users/me/bots")).items).toMatchObject([{ id, own: true }]);
  expect((await arena.board("player")).items).toMatchObject([
    { name: "Renamed", author: "Owls", version: 2, score: 6 },
  ]);

  expect(await storageUsed(server.db, bob.id)).toBeGreaterThan(0);

  await admin.put(`/v1/bots/${id}/ban`, { reason: "Copied" });
  expect((await bob.call("POST", `${arena.path}/bots`, answering(6))).status).toBe(202);
});

test("before it opens, an arena takes bots from staff alone", async () => {
  const { arena, member } = await course({ opensAt: inAnHour() });
  const ada = await member("entrant");
  for (const path of ["bots", "tries"]) {
    const body = path === "bots" ? answering(5) : versionOf(5);
    expect((await ada.call("POST", `${arena.path}/${path}`, body)).body.detail).toMatch(
      /^This arena opens at/,
    );
  }
  await admin.patch(arena.path, { settings: { opensAt: longAgo() } });
  expect((await ada.get(arena.path)).you.isOpen).toBe(true);
});

test("an extension is one team's, and the final run and the seed wait for its end", async () => {
  const { arena, member } = await course({ finalRun: { gamesPerMatch: 6 } });
  const [ada, partner, bob] = [
    await member("entrant", { team: "Owls" }),
    await member("entrant", { team: "Owls" }),
    await member("entrant"),
  ];
  const assistant = await member("assistant");
  const receiver = await startReceiver();
  await bob.post(`${arena.path}/webhooks`, { url: receiver.url, events: ["arena.closed", "arena.final"] });
  const late = await arena.submit(answering(3, "Late"), bob);
  await enrol(server, arena, ada, "entrant", { closesAt: inAnHour() });
  await admin.patch(arena.path, { settings: { closesAt: longAgo() } });

  expect((await bob.call("POST", `/v1/bots/${late}/versions`, versionOf(4))).status).toBe(409);
  await arena.submit(answering(9, "Extended"), partner);
  await assistant.post(`/v1/bots/${late}/versions`, versionOf(4));
  await arena.submit({ ...answering(3, "Hard"), reference: true }, assistant);
  await arena.settled();
  const waiting = await stranger.get(arena.path);
  expect([waiting.closed, waiting.final, waiting.settings.seed]).toEqual([true, false, undefined]);

  await enrol(server, arena, ada, "entrant", { closesAt: null });
  await expect.poll(async () => (await stranger.get(arena.path)).final).toBe(true);
  const { settings } = await stranger.get(
    `/v1/tournaments/${(await stranger.get(arena.path)).liveTournamentId}`,
  );
  expect(settings).toMatchObject({ gamesPerMatch: 6, seed: expect.stringMatching(/^seed_/) });
  expect(await arena.board("player")).toMatchObject({
    final: true,
    items: [
      { name: "Extended", score: 7, games: 24 },
      { name: "Late", score: 2 },
    ],
  });
  await expect
    .poll(() => receiver.requests.map(({ body }) => JSON.parse(body).type))
    .toEqual(["arena.closed", "arena.final"]);
});

test("a version's problem goes to its owner's webhook, and to nobody else's", async () => {
  const { arena, member } = await course();
  const [ada, bob, receiver] = [await member("entrant"), await member("entrant"), await startReceiver()];
  const hook = (user, format) =>
    user.post(`${arena.path}/webhooks`, {
      url: `${receiver.url}/${format}`,
      format,
      events: ["version.problem"],
    });
  const [, , others] = [await hook(ada, "standard"), await hook(ada, "discord"), await hook(bob, "slack")];
  const id = await arena.submit(answering("(", "@everyone"), ada);
  await expect.poll(() => receiver.requests.length).toBe(2);
  const bodies = Object.fromEntries(
    receiver.requests.map(({ path, body }) => [path.split("/")[2], JSON.parse(body)]),
  );
  expect(bodies.standard.data).toMatchObject({ botId: id, status: "rejected", problem: { kind: "build" } });
  expect(bodies.discord.content).toContain(`(<${server.url}/bots/${id}>)) by user`);
  expect((await bob.get(`${arena.path}/webhooks/${others.id}/deliveries`)).items).toEqual([]);
});

test("the guide's commands run a course from the class list to the grades and the sources", async () => {
  const { folder, run } = desk({
    "class.csv": {
      source:
        "\ufeffFirst name;Last name;Student ID;Email;Team\r\nZoë;Öst;007;zoe@example.org;=Owls\r\nKim;Lee;008;;=Owls\r\nIdle;One;009;;\r\n",
    },
    "easy.js": answering(1),
    "hard.js": answering(4),
    "mine.js": answering(10),
  });
  const as =
    (name, env = {}) =>
    async (line) => {
      const { code, stdout, stderr } = await run(line, { XDG_CONFIG_HOME: join(folder, name), ...env });
      expect([line, code, stderr]).toEqual([line, 0, expect.any(String)]);
      return stdout;
    };
  const [host, student] = [as("host"), as("student", { HILLTOP_PASSWORD: "long enough" })];
  await host(`login ${server.url} --token ${ADMIN_TOKEN}`);
  await host('arena algo --game margin --set visibility=private --set finalRun={"gamesPerMatch":4}');
  for (const name of ["easy", "hard"]) await host(`submit algo ${name}.js --reference --name ${name}`);
  expect(await host("roster algo class.csv --preview")).toContain("Would add 3 of 3 people.");
  await host("roster algo class.csv --links links.csv");
  const [{ Link }] = parse(readFileSync(join(folder, "links.csv")), { columns: true, bom: true });

  await student(`login ${Link}`);
  await host("arena algo --set freezesAt=now");
  await student("submit algo mine.js --name Mine");
  expect(await student("leaderboard algo")).not.toContain("Mine");
  await host(`arena algo --set closesAt=${longAgo()}`);
  await expect.poll(async () => (await admin.get("/v1/arenas/algo")).final).toBe(true);
  expect(await host("reveal algo")).toContain("the final results");
  expect(await student("leaderboard algo")).toContain("Mine");

  await host("export algo grades.csv");
  const result = {
    team: "'=Owls",
    bot: "Mine",
    version: "1",
    rank: "1",
    score: "7.5",
    faults: "0",
    games: "16",
    "vs easy": "9",
    "vs hard": "6",
  };
  expect(
    parse(readFileSync(join(folder, "grades.csv")), { columns: true, bom: true }).sort(
      (a, b) => a.studentId - b.studentId,
    ),
  ).toMatchObject([
    {
      name: "Zoë Öst",
      studentId: "007",
      email: "zoe@example.org",
      ...result,
      submittedAt: expect.stringMatching(/^20.*Z$/),
    },
    { name: "Kim Lee", ...result },
    { name: "Idle One", status: "not submitted", rank: "", score: "" },
  ]);
  await host("export algo sources.zip");
  const files = unzipSync(readFileSync(join(folder, "sources.zip")));
  expect(Object.keys(files)).toEqual(["_Owls/mine.js", "info.csv", "bots.json"]);
  expect(Buffer.from(files["_Owls/mine.js"]).toString()).toBe(answering(10).source);

  await host("arena algo --set visibility=public --set publicNames=true");
  await admin.delete(`/v1/users/${(await admin.get("/v1/users/named?name=Zoë Öst")).id}`);
  expect(await student("leaderboard algo")).toContain("Mine");

  expect(await host("log algo")).toContain("end the freeze");
  expect((await run("delete algo --confirm other", { XDG_CONFIG_HOME: join(folder, "host") })).code).toBe(2);
  await host("delete algo --confirm algo");
  expect((await admin.call("GET", "/v1/arenas/algo")).status).toBe(404);
});

test("an arena whose game has gone can still be read, exported and deleted", async () => {
  const { arena } = await course();
  const id = await arena.submit(answering(5));
  await arena.settled();
  const [match] = await arena.matches();
  const without = (await server.addApi({ games: new Map() })).admin;
  const paths = ["", "/bots", "/matches", "/leaderboards/player", "/export", "/progress"].map(
    (path) => arena.path + path,
  );
  for (const path of [
    "/v1/arenas",
    ...paths,
    `/v1/bots/${id}/versions/1/report`,
    `/v1/matches/${match.id}/games/1`,
  ])
    expect([path, (await without.call("GET", path)).status]).toEqual([path, 200]);
  expect((await without.call("DELETE", arena.path)).status).toBe(400);
  await without.delete(`${arena.path}?confirm=${arena.slug}`);
  expect((await admin.call("GET", `/v1/bots/${id}`)).status).toBe(404);
});
