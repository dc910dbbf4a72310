import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import * as store from "@hilltop/store";
import { checkBackup, restoreBackup, writeBackup } from "@hilltop/store/backup/index";
import { startEmbeddedDatabase } from "@hilltop/store/embedded/index";
import { describe, expect, onTestFinished, test } from "vitest";
import { chaser, filler, firstStep, ruleScore } from "./support/bots.ts";
import { arenaOf, clientOf, driverOf } from "./support/client.ts";
import { freshDatabase, query } from "./support/database.ts";
import { hilltop, scratchFolder } from "./support/processes.ts";

const { TEST_DATABASE_URL } = process.env;

const restore = async (url, file) => restoreBackup(url, file, await checkBackup(file));

async function newDatabase() {
  const { databaseUrl, close } = await freshDatabase();
  onTestFinished(close);
  return databaseUrl;
}

/** Takes a database back to before its first start, and then runs `count` migrations. */
const rewind = (url, count) =>
  store.withClient(url, async (client) => {
    await store.beginSchemaChange(client);
    await store.dropSchema(client);
    if (count > 0) await store.applyMigrations(client, count);
    await client.query("commit");
  });

/** Every row, sequence and constraint, as text. */
async function contentsOf(url) {
  const ours = store.madeBy(store.knownMigrations()).filter(({ kind }) => kind === "table");
  const parts = [
    ...ours.map(({ name }) => `select '${name} ' || t::text from ${name} t`),
    "select name from migrations",
    "select concat(sequencename, ' ', last_value) from pg_sequences where schemaname = current_schema()",
    "select conname || pg_get_constraintdef(oid) from pg_constraint where connamespace = current_schema()::regnamespace",
  ];
  return (await query(url, `select * from (${parts.join(" union all ")}) as parts (line)`))
    .map(({ line }) => line)
    .sort();
}

const AWKWARD_ROWS = String.raw`
  insert into users (name, name_key, token_hash, created_at)
    values (E'a "b" \\ \r\n\t{,} 猫🐈\u2028', 'NULL', '\x00ff0a5c', '2001-02-03 04:05:06.789012+05:45'), ('', '', '', 'infinity');
  insert into arenas (slug, game, title, play, max_bots_per_user, public_sources)
    values ('old', 'maze', 'Old', '{"seed": 12345678901234567890.10}', 5, true);
  insert into matches (arena_id, version_ids) select 1, '{}' from generate_series(1, 2500);
  delete from matches where serial > 2490;
  insert into seats (match_id, seat, name, role, mean, scores, ranks)
    select id, 0, 'a', 'b', '-0', '{0.30000000000000004,5e-324,1.7976931348623157e308,NaN,-Infinity,NULL}', '{}' from matches where serial = 1;
  insert into programs (language, entry, artefact)
    select 'wasm', 'a', decode(repeat(md5(size::text), size), 'hex') from unnest('{0,1,1000,100000}'::int[]) as size;
  insert into idempotency_keys (user_id, route, key, body_hash, response)
    select id, 'r', 'k', '', '{"b": 1.0,  "a": "\u0000", "b": 2}' from users where name = 'admin'`;

/** The rows are put in under the first migration, as a server of that time would have. */
async function oldDatabase() {
  const url = await newDatabase();
  await rewind(url, 1);
  await query(url, AWKWARD_ROWS);
  return url;
}

const PLACES = {
  "the embedded database": async () => ({ HILLTOP_DATA_DIR: join(scratchFolder(), "data") }),
  async Postgres() {
    const DATABASE_URL = await newDatabase();
    await rewind(DATABASE_URL, 0);
    return { DATABASE_URL };
  },
};

describe.each([
  ["the embedded database", "the embedded database"],
  ...(TEST_DATABASE_URL
    ? [
        ["the embedded database", "Postgres"],
        ["Postgres", "the embedded database"],
      ]
    : []),
])("from %s to %s", (from, to) => {
  test("a running contest moves with its leaderboards, replays, tokens and unfinished work", async () => {
    const [source, target, file] = [
      await PLACES[from](),
      await PLACES[to](),
      join(scratchFolder(), "backup"),
    ];
    const first = hilltop(["serve"], source);
    const before = driverOf(await first.address());
    const [arena, ada] = [await before.arena(), await before.signUp("ada")];
    await arena.submit(firstStep, ada);
    await arena.submit(filler, ada);
    await arena.settled();
    const [match] = await arena.matches();
    const read = ({ admin }) =>
      Promise.all(
        [`${arena.path}/leaderboards/cat`, `/v1/matches/${match.id}/games/1`].map((path) => admin.get(path)),
      );
    const seen = await read(before);

    // Whatever is submitted from now on seems to be in the hands of a worker that will never finish.
    const socket = `postgres://postgres@localhost/postgres?host=${source.HILLTOP_DATA_DIR}/socket`;
    await query(
      source.DATABASE_URL ?? socket,
      "alter table tasks alter sent_to set default 'gone'; insert into workers (id, name, slots, jailed, languages, kind, games, seen_at) values (gen_random_uuid(), 'gone', 1, true, '[]', 'gone', '{}', now() + '1 day'); alter table tasks alter running set default true",
    );
    const waiting = await before.arena();
    await waiting.submit(firstStep, ada);
    await waiting.submit(chaser, ada);

    expect(await hilltop(["backup", file], source).ended).toMatchObject({ code: 0, stderr: "" });
    expect(statSync(file).mode & 0o777).toBe(0o600);
    await first.kill("SIGINT");
    const restored = await hilltop(["restore", file], target).ended;
    expect(restored).toMatchObject({ code: 0, stdout: expect.stringContaining("arenas 2, bots 4") });

    const second = hilltop(["serve"], target);
    const after = driverOf(await second.address());
    expect(await read(after)).toEqual(seen);
    expect(await after.admin.get("/v1/workers")).toMatchObject({ items: [expect.anything()] });
    const resumed = arenaOf(after.url, waiting.slug);
    await resumed.settled();
    expect(await resumed.scores("cat")).toEqual([["First step", ruleScore(firstStep, chaser)]]);
    await arenaOf(after.url, arena.slug).submit(chaser, clientOf(after.url, ada.token));
    await second.kill("SIGINT");
  });
});

test("an older schema migrates on start and in a restore, and every value comes through exactly", async () => {
  const [source, target, folder] = [await oldDatabase(), await newDatabase(), scratchFolder()];
  const later = store.knownMigrations().slice(1);
  await writeBackup(source, join(folder, "old"));
  expect(await store.migrate(source)).toEqual(later);
  const contents = await contentsOf(source);
  expect(contents.filter((line) => line.startsWith("matches "))).toHaveLength(2490);

  expect((await restore(target, join(folder, "old"))).migrated).toEqual(later);
  expect(await contentsOf(target)).toEqual(contents);
  if (!TEST_DATABASE_URL) return;

  // There and back. Newer versions of Postgres list more constraints, so only the last database is compared.
  const embedded = await startEmbeddedDatabase();
  onTestFinished(embedded.close);
  await rewind(target, 0);
  for (const [from, to] of [
    [source, embedded.url],
    [embedded.url, target],
  ]) {
    await writeBackup(from, join(folder, "new"));
    await restore(to, join(folder, "new"));
  }
  expect(await contentsOf(target)).toEqual(contents);
});

test("a refused restore changes nothing, and other people's tables are left alone", async () => {
  const [source, target, file] = [await oldDatabase(), await newDatabase(), join(scratchFolder(), "backup")];
  await query(source, "create table notes (id serial); insert into notes default values");
  await query(target, "create table notes (id serial); insert into notes values (7)");
  await writeBackup(source, file);
  const [good, untouched] = [readFileSync(file), await contentsOf(target)];
  const edit = (from, to) => gzipSync(`${gunzipSync(good)}`.replace(from, to), { level: 1 });

  for (const [bytes, message] of [
    [good.subarray(0, good.length / 2), "is cut short"],
    [good.subarray(0, -1), "is cut short"],
    [edit(/{"sequences.*\n/, ""), "is cut short"],
    [good.with(-6, good.at(-6) ^ 1), "is damaged"],
    ["-- PostgreSQL database dump\n", "is not a Hilltop backup"],
    [gzipSync("{}\n"), "is not a Hilltop backup"],
    [edit('"format":1', '"format":2'), "newer Hilltop (it has format 2)"],
    [edit('"0001_contest"', '"0001_contest","9999_next"'), "newer Hilltop (it has the migration 9999_next)"],
    [edit(/{"table":"workers".*\n/, ""), "lacks the table workers"],
    [edit('"name_key"', '"nickname"'), "the table users has other columns"],
    [edit(/\["1","old".*\n/, ""), "violates foreign key"],
  ]) {
    writeFileSync(file, bytes);
    await expect(restore(target, file)).rejects.toThrow(message);
  }
  expect(await contentsOf(target)).toEqual(untouched);

  // A backup of release 0.1.0 has every table of its schema.
  expect(`${gunzipSync(good)}`).not.toContain("notes");
  writeFileSync(file, edit('{"sequences', '{"table":"notes","columns":["id"]}\n["1"]\n{"sequences'));
  await expect(restore(source, file)).rejects.toThrow("already has arenas, users or invites");
  expect((await restore(target, file)).skipped).toEqual(["notes"]);
  expect(await query(target, "select id from notes")).toEqual([{ id: 7 }]);
});

test("a backup that fails leaves the earlier file, and no other", async () => {
  const [url, folder] = [await newDatabase(), scratchFolder()];
  const file = join(folder, "backup");
  writeFileSync(file, "earlier");
  await expect(writeBackup(url, file, AbortSignal.abort())).rejects.toThrow("aborted");
  await expect(writeBackup(url, folder)).rejects.toThrow("not a plain file");
  await query(url, "drop table invites");
  await expect(writeBackup(url, file)).rejects.toThrow('"invites" does not exist');
  await rewind(url, 0);
  await expect(writeBackup(url, file)).rejects.toThrow("never run on this database");
  const { code, stderr } = await hilltop(["backup", file], {}, folder).ended;
  expect([code, stderr]).toEqual([1, expect.stringContaining("There is no database in")]);
  expect([readdirSync(folder), readFileSync(file, "utf8")]).toEqual([["backup"], "earlier"]);
});
