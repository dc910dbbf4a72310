import type { SeatRecord } from "@hilltop/match";
import { count, describeProblem, inline } from "../terminal/output.ts";
import { problemOf } from "./roles.ts";

/** A line for each bot that lost games to faults that aren't fatal. */
export function describeFaults(
  played: readonly { name: string; seats: readonly Pick<SeatRecord, "fault">[] }[],
): string[] {
  return [...Map.groupBy(played, ({ name }) => name)].flatMap(([name, matches]) => {
    const seats = matches.flatMap((match) => match.seats);
    const [first, ...others] = seats.flatMap(({ fault }) => (fault && !fault.fatal ? fault : []));
    if (!first) return [];
    const share = `${others.length + 1} of ${count(seats.length, "game")}`;
    return inline(`${name} had a fault in ${share}. The first: ${describeProblem(problemOf(first))}`);
  });
}
