// What a replay says in words: who leads, who won, and why it ended.
import { capitalise, FEW_SEATS, formatNumber, listOf } from "../format.ts";
import { FAULT_NAMES } from "./fault-names.ts";
import { labelsOf, type ViewedSeat } from "./film.ts";

const namesOf = (labels: string[]): string =>
  labels.length > FEW_SEATS ? `${labels.length} seats` : listOf(labels);

/** `values` are the seats' standings at one move, and `name` says what they count. */
export function leadOf(labels: readonly string[], name: string, values: readonly number[]): string {
  const most = Math.max(...values);
  if (values.length < 2) return `${capitalise(name)}: ${formatNumber(most)}.`;
  const leaders = labels.filter((_, seat) => values[seat] === most);
  const amount = `in ${name}, with ${formatNumber(most)}`;
  if (leaders.length === values.length) return `All are level ${amount}.`;
  return `${namesOf(leaders)} ${leaders.length > 1 ? "lead" : "leads"} ${amount}.`;
}

export function resultOf(seats: readonly ViewedSeat[]): string {
  const labels = labelsOf(seats);
  const winners = [...seats.entries()].filter(([, { rank }]) => rank === 1);
  const [first] = winners.map(([, seat]) => seat);
  const score = formatNumber(first?.score ?? 0);
  // A seat is ranked only against the others of its role.
  const hasRivals =
    new Set(seats.map(({ role }) => role)).size < seats.length || winners.length < seats.length;
  if (!hasRivals) {
    if (seats.every((seat) => seat.score === first?.score))
      return `The score is ${score}${seats.length > 1 ? ", for every seat" : ""}.`;
    return `${listOf(seats.map((seat, index) => `${labels[index]} scores ${formatNumber(seat.score)}`))}.`;
  }
  if (winners.length === 0) return "Nobody wins.";
  if (winners.length === seats.length) return "It is a draw.";
  const names = namesOf(winners.map(([index]) => labels[index] ?? ""));
  if ((first?.team ?? null) !== null && winners.every(([, { team }]) => team === first?.team))
    return `Team ${first?.team} wins: ${names}.`;
  return `${names} ${winners.length > 1 ? "share the win" : "wins"}, with a score of ${score}.`;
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
