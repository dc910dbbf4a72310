import { QueryError, type Session } from "./session.ts";

/** Autovacuum's default thresholds, near enough. */
const CHORES = `
  SELECT format('VACUUM (ANALYZE) %s', relid::regclass)
  FROM pg_stat_all_tables
  WHERE schemaname <> 'pg_toast'
    AND (n_dead_tup > 50 + 0.2 * n_live_tup OR n_mod_since_analyze > 50 + 0.1 * n_live_tup)`;

/**
 * Does the work of the background processes that PGlite lacks. Without it the queue's tables bloat, plans go
 * stale, and a start after a kill replays the whole log. Connections get their turns between tables.
 */
export async function maintain(session: Session): Promise<void> {
  const run = (sql: string): Promise<string[]> => session.withTurn(() => session.query(sql));
  await run("SELECT pg_stat_force_next_flush()");
  for (const chore of await run(CHORES)) {
    await run(chore).catch((error: unknown) => {
      // The table may have been dropped meanwhile. If not, the next round finds it again.
      if (!(error instanceof QueryError)) throw error;
    });
  }
  await run("CHECKPOINT");
}
