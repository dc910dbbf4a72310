// Runs a command with a throwaway Postgres, PgBouncer and Redis, which the tests find through their variables.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { startPgBouncer, startPostgres, startRedis } from "./servers.ts";

const [command = "", ...args] = process.argv.slice(2);
const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
const pooler = await startPgBouncer(postgres.url);
try {
  const env = {
    ...process.env,
    TEST_DATABASE_URL: postgres.url,
    TEST_ROLE_URL: pooler.url,
    TEST_REDIS_URL: redis.url,
  };
  const child = spawn(command, args, { env, stdio: "inherit" });
  // The servers are tidied away once the command has ended.
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => child.kill(signal));
  const [code] = await once(child, "close");
  process.exitCode = code ?? 1;
} finally {
  await Promise.all([pooler.stop(), postgres.stop(), redis.stop()]);
}
