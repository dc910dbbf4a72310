// What a replay says in words: who leads, and who has failed.

import { labelsOf, namesOf } from "@hilltop/contract/results";
import { capitalise, FEW_SEATS, formatNumber } from "../format.ts";
import { FAULT_NAMES } from "./fault-names.ts";
import type { ViewedSeat } from "./film.ts";

/** `values` are the seats' standings at one move, and `name` says what they count. */
export function leadOf(labels: readonly string[], name: string, values: readonly number[]): string {
  const most = Math.max(...values);
  if (values.length < 2) return `${capitalise(name)}: ${formatNumber(most)}.`;
  const leaders = labels.filter((_, seat) => values[seat] === most);
  const amount = `in ${name}, with ${formatNumber(most)}`;
  if (leaders.length === values.length) return `All are level ${amount}.`;
  return `${namesOf(leaders)} ${leaders.length > 1 ? "lead" : "leads"} ${amount}.`;
}

/** A sentence for each of the first few faults, or for those at one move. */
export function faultsOf(seats: readonly ViewedSeat[], atMove?: number): string[] {
  const labels = labelsOf(seats);
  return seats
    .flatMap(({ fault }, index) =>
      fault && fault.move === (atMove ?? fault.move)
        ? `${labels[index]} fails ${fault.move === 0 ? "at the start" : `after move ${fault.move}`}: ${FAULT_NAMES[fault.kind].toLowerCase()}.`
        : [],
    )
    .slice(0, FEW_SEATS);
}
