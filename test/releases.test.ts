import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { builtInGames } from "@hilltop/games";
import { matchSeed, playMatch } from "@hilltop/match";
import { lacks } from "@hilltop/sandbox/testing";
import * as store from "@hilltop/store";
import { checkBackup, restoreBackup } from "@hilltop/store/backup/index";
import { Webhook } from "standardwebhooks";
import { describe, expect, test } from "vitest";
import { arenaOf, clientOf } from "./support/client.ts";
import { breakingChanges } from "./support/openapi.ts";
import { startReceiver } from "./support/receiver.ts";
import { OPTIONAL_LANGUAGES, startServer } from "./support/server.ts";

const folder = new URL("releases/", import.meta.url);
const releases = readdirSync(folder).filter((name) => /^\d/.test(name));
const lacksSome = (await Promise.all(["java", "perl"].map((id) => lacks(id)))).some(Boolean);
const changelog = readFileSync(new URL("../CHANGELOG.md", import.meta.url), "utf8");

describe.each(releases)("release %s", async (release) => {
  const file = (name) => fileURLToPath(new URL(`${release}/${name}`, folder));
  const expected = JSON.parse(gunzipSync(readFileSync(file("expected.json.gz"))));
  const server = await startServer({
    hasWorker: false,
    prepare: async (url) => restoreBackup(url, file("backup.gz"), await checkBackup(file("backup.gz"))),
  });
  const { admin, db } = server;

  test("its API has no break but those that the changelog lists", async () => {
    const released = JSON.parse(readFileSync(file("openapi.json")));
    const breaks = breakingChanges(released, await admin.get("/openapi.json"));
    const listed = [...changelog.matchAll(/\*\*`([^`]+)`\*\*/g)].map(([, name]) => name);
    expect(breaks.filter((text) => !listed.some((name) => text.includes(`.${name} `)))).toEqual([]);
  });

  test("its backup opens with the same leaderboards, replays and sources", async () => {
    for (const [path, answer] of Object.entries(expected.answers)) {
      expect(await admin.get(path), path).toMatchObject(answer);
    }
    for (const [path, answer] of Object.entries(expected.strangers ?? {}))
      expect(await server.stranger.get(path), path).toMatchObject(answer);
    expect(await clientOf(server.url, expected.token).get("/v1/users/me")).toMatchObject({ name: "entrant" });
  });

  test("the matches that count are those behind its boards", async () => {
    for (const { slug, roles } of (await admin.get("/v1/arenas")).items) {
      const arena = arenaOf(server.url, slug);
      for (const { botId, games } of (await Promise.all(roles.map((role) => arena.board(role)))).flatMap(
        ({ items }) => items,
      )) {
        const counted = (await arena.matches(`?bot=${botId}`)).filter(({ counts }) => counts);
        expect(
          counted.reduce((total, match) => total + match.games, 0),
          slug,
        ).toBe(games);
      }
    }
  });

  test.skipIf(lacksSome)("its built bots play the same games again, in every game", async () => {
    const replayed = new Set();
    for (const stored of Object.values(expected.answers).filter(({ moves }) => moves)) {
      const match = await store.findMatch(db, stored.matchId);
      const { play } = await store.findTournament(db, match.tournamentId);
      const versions = await Promise.all(match.versionIds.map((id) => store.findVersionById(db, id)));
      const [{ replay, seats }] = await playMatch({
        game: builtInGames.get(stored.game),
        players: await Promise.all(versions.map(({ programId }) => store.loadProgram(db, programId))),
        settings: { ...play, gamesPerMatch: 1 },
        seed: matchSeed(play.seed, match.number),
      });
      expect({ setup: replay.setup, moves: replay.moves, scores: seats.map(({ score }) => score) }).toEqual({
        setup: stored.setup,
        moves: stored.moves,
        scores: stored.seats.map(({ score }) => score),
      });
      replayed.add(stored.game);
    }
    expect(replayed.size).toBe({ "0.1.0": 5, "0.2.0": 2 }[release]);
  });

  test.skipIf(lacksSome)(
    "its unfinished work ends as it would have, and a new bot meets its builds",
    async () => {
      const receiver = await startReceiver();
      await db.updateTable("webhooks").set({ url: receiver.url }).execute();
      // A worker clears away what is a day old, and the backup only gets older.
      for (const table of ["tries", "idempotencyKeys"])
        await db
          .updateTable(table)
          .set({ createdAt: store.fromNow(0) })
          .execute();
      await server.addWorker({ without: OPTIONAL_LANGUAGES.filter((id) => id !== "perl") });
      await admin.post("/v1/arenas/cats/bots", expected.newcomer);

      for (const [slug, boards] of Object.entries(expected.finished)) {
        const arena = arenaOf(server.url, slug);
        await arena.settled();
        for (const [role, items] of Object.entries(boards)) {
          expect((await arena.board(role)).items, slug).toMatchObject(items);
        }
        if (expected.grades?.[slug])
          expect(await admin.get(`${arena.path}/export`), slug).toBe(expected.grades[slug]);
      }
      expect(await admin.get(`/v1/tries/${expected.tryId}`)).toMatchObject({
        status: "finished",
        problem: null,
      });

      const deliveries = `/v1/arenas/cats/webhooks/${expected.webhook.id}/deliveries`;
      await expect
        .poll(async () => new Set((await admin.get(deliveries)).items.map(({ status }) => status)))
        .toEqual(new Set(["delivered"]));
      const { body, headers } = receiver.requests[0];
      expect(new Webhook(expected.webhook.secret).verify(body, headers)).toMatchObject({
        type: "rank.changed",
      });
    },
  );
});

const documentOf = (schema, body = {}) => ({
  paths: {
    "/a": {
      post: {
        requestBody: { content: { json: { schema: { type: "object", properties: {}, ...body } } } },
        responses: {
          200: { content: { json: { schema: { type: "object", required: ["a"], properties: schema } } } },
        },
      },
    },
  },
});
const LETTERS = { a: { type: "string", enum: ["x", "y"] } };

test.each([
  ["a route has gone", { paths: {} }],
  ["a field has gone", documentOf({})],
  ["a value has gone", documentOf({ a: { type: "string", enum: ["x"] } })],
  ["a type has changed", documentOf({ a: { type: "integer" } })],
  ["a field may now be null", documentOf({ a: { anyOf: [LETTERS.a, { type: "null" }] } })],
  ["a request needs one more field", documentOf(LETTERS, { required: ["b"] })],
])("the comparison of API documents notices that %s", (_change, now) => {
  expect(breakingChanges(documentOf(LETTERS), now)).not.toEqual([]);
});
