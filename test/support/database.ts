import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { migrate, withClient } from "@hilltop/store";
import { startEmbeddedDatabase } from "@hilltop/store/embedded/index";
import { inject } from "vitest";

const { TEST_DATABASE_URL, TEST_ROLE_URL, TEST_REDIS_URL } = process.env;

/** V8 shares a module's machine code between threads while one of them holds it, so Postgres is compiled only once. */
export const compiledPostgres = new WebAssembly.Module(
  readFileSync(new URL("pglite.wasm", import.meta.resolve("@electric-sql/pglite"))),
);

export const query = (url, text) => withClient(url, async (client) => (await client.query(text)).rows);

/**
 * An empty database on a real server. With `roleUrl`, it is reached as that role, which has a schema of its own there
 * and no other right.
 */
export async function emptyDatabase(superuserUrl, roleUrl?) {
  const name = `hilltop_test_${randomUUID().replaceAll("-", "")}`;
  const inIt = (url) => Object.assign(new URL(url), { pathname: name }).href;
  await query(superuserUrl, `create database ${name}`);
  if (roleUrl) {
    await query(
      inIt(superuserUrl),
      `revoke temporary on database ${name} from public; revoke create on schema public from public;
       create schema authorization "${new URL(roleUrl).username}"`,
    );
  }
  return {
    databaseUrl: inIt(roleUrl ?? superuserUrl),
    superuserUrl: inIt(superuserUrl),
    close: () => query(superuserUrl, `drop database ${name} with (force)`),
  };
}

/** A migrated database of the test's own: embedded, or on the real servers that the environment names. */
export async function freshDatabase() {
  if (!TEST_DATABASE_URL) {
    const { url, close } = await startEmbeddedDatabase({ template: readFileSync(inject("template")) });
    return { databaseUrl: url, redisUrl: undefined, close };
  }
  const { databaseUrl, close } = await emptyDatabase(TEST_DATABASE_URL, TEST_ROLE_URL);
  await migrate(databaseUrl);
  return { databaseUrl, redisUrl: TEST_REDIS_URL, close };
}
