// An arena's lock has two strengths. Whatever reads or reshapes its contest as a whole takes it alone. Submissions and results
// only add rows, so they share it, and wait for none of their own kind.
import { sql } from "kysely";

/** Locks are the whole database's, and the table's number keeps two installations in one apart. */
const keyOf = (arenaId: number) => sql`'arenas'::regclass::oid::integer, ${arenaId}::integer`;

export const lockAlone = (arenaId: number) => sql`select pg_advisory_xact_lock(${keyOf(arenaId)})`;

/** A transaction that has this must not ask for the lock alone, since two that did would wait for each other. */
export const lockShared = (arenaId: number) => sql`select pg_advisory_xact_lock_shared(${keyOf(arenaId)})`;
