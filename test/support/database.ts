import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { migrate } from "@hilltop/store";
import { startEmbeddedDatabase } from "@hilltop/store/embedded/index";
import pg from "pg";
import { inject } from "vitest";

const { TEST_DATABASE_URL, TEST_REDIS_URL } = process.env;

async function onServer(statement) {
  const client = new pg.Client(TEST_DATABASE_URL);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** A migrated database of the test's own: embedded, or on the real servers that the environment names. */
export async function freshDatabase() {
  if (!TEST_DATABASE_URL) {
    const { url, close } = await startEmbeddedDatabase({ template: readFileSync(inject("template")) });
    return { databaseUrl: url, redisUrl: undefined, close };
  }
  const name = `hilltop_test_${randomUUID().replaceAll("-", "")}`;
  await onServer(`create database ${name}`);
  const databaseUrl = Object.assign(new URL(TEST_DATABASE_URL), { pathname: name }).href;
  await migrate(databaseUrl);
  return {
    databaseUrl,
    redisUrl: TEST_REDIS_URL,
    close: () => onServer(`drop database ${name} with (force)`),
  };
}
