// The freeze of `contest/phases.ts`, as parts of queries.
import { sql } from "kysely";

/** For a query with an arena: when its freeze began or will begin, or null. */
export const freezeStart = sql`least(case when not is_revealed then freezes_at end, held_at)`;

/** For a query with a match: whether it is shown to someone from whom results after `until` are hidden. Trials and tries are no results. */
export const isShown = (until: Date | null) =>
  until
    ? sql<boolean>`(matches.finished_at <= ${until} or (matches.tournament_id is null and challenge_id is null)
        or stage between 1 and (select coalesce((bracket -> 'revealed')::integer, 0) from tournaments where id = matches.tournament_id))`
    : sql<boolean>`true`;
