import { type RawBuilder, sql } from "kysely";
import type { Tx } from "./db/connect.ts";

/** Deletes matches, with their tasks, results and replays, and keeps their tournaments' counts true. */
export async function deleteMatches(tx: Tx, condition: RawBuilder<unknown>): Promise<void> {
  await sql`
    with gone as (delete from matches where ${condition} returning tournament_id)
    update tournaments set matches_booked = matches_booked - count
    from (select tournament_id, count(*) from gone group by 1) as counts where id = tournament_id
  `.execute(tx);
}
