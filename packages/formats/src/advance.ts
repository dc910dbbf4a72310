// The loop that drives every format. A server takes one step of it in each revision, and `hilltop tournament` takes
// steps until no match is left, so the two can't drift apart.
import type { FatalFault } from "@hilltop/ranking";
import type { Contest, Format, Plan, Standings } from "./format.ts";

/** Where a tournament is kept: in Postgres for a server, and in memory for the command line. */
export interface Ledger<Fault extends FatalFault> {
  read(): Promise<Contest<Fault>>;
  /** A fixture that the tournament has already is not added again. */
  book(plan: Plan): Promise<void>;
}

export async function bookNext(format: Format, ledger: Ledger<FatalFault>): Promise<Plan> {
  const plan = await format.next(await ledger.read());
  await ledger.book(plan);
  return plan;
}

/** Booking usually comes first, so that the standings know which matches a newcomer still owes. */
export async function advance<Fault extends FatalFault>(
  format: Format,
  ledger: Ledger<Fault>,
): Promise<Standings<Fault> & Pick<Plan, "gatherMs">> {
  const before = await ledger.read();
  const plan = await format.next(before);
  const early = format.ranksBeforeBooking && (await format.standings(before));
  await ledger.book(plan);
  return { ...(early || (await format.standings(await ledger.read()))), gatherMs: plan.gatherMs };
}

/** Books more of a rerun, unless the `needed` versions have played all of it. Returns whether they have. */
export async function advanceRerun(
  format: Format,
  ledger: Ledger<FatalFault>,
  needed: ReadonlySet<number>,
): Promise<boolean> {
  if (await format.isComplete(await ledger.read(), needed)) return true;
  await bookNext(format, ledger);
  // The versions that were left to book may have had no opponent.
  return format.isComplete(await ledger.read(), needed);
}
