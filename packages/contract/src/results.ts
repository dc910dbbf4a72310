// Tells who has won, for the replay, the match page, the lists and the terminal alike. It runs in the browser too.

export interface Named {
  name: string;
  team?: string | number | null | undefined;
}

export interface Finisher extends Named {
  role: string;
  score: number;
  rank: number;
}

/** Above this many seats, a line can't name them all. */
export const FEW_SEATS = 6;

const upToTwoPlaces = new Intl.NumberFormat("en", { maximumFractionDigits: 2, useGrouping: false });
export const formatNumber = (value: number): string => upToTwoPlaces.format(value);
export const listOf = (words: readonly string[]): string => new Intl.ListFormat("en-GB").format(words);
export const namesOf = (labels: readonly string[]): string =>
  labels.length > FEW_SEATS ? `${labels.length} bots` : listOf(labels);

/** A name for each seat. Seats with one name are told apart by their numbers. */
export function labelsOf(seats: readonly Named[]): string[] {
  const byName = Map.groupBy(seats, ({ name }) => name);
  return seats.map(({ name }, index) =>
    byName.get(name)?.length === 1 ? name : `${name} (seat ${index + 1})`,
  );
}

/** The seats of each team. A seat without one is a side of its own. */
export const sidesOf = <Seat extends Named>(seats: readonly Seat[]): Seat[][] => [
  ...Map.groupBy(seats, (seat) => seat.team ?? seat).values(),
];

export function titleOf(seats: readonly Named[]): string {
  const sides = sidesOf(seats);
  if (sides.length > FEW_SEATS) return `A melee of ${seats.length}`;
  return sides
    .map((side) =>
      seats.length > FEW_SEATS ? `Team ${side[0]?.team}` : listOf(side.map(({ name }) => name)),
    )
    .join(" v ");
}

/** The seats that have won: none in a draw, and null where no seat has a rival. A team wins if all of it outranks everyone else. */
export function winnersOf(
  seats: readonly Omit<Finisher, "score">[],
): { seats: number[]; team?: Named["team"] } | null {
  const where = (test: (seat: (typeof seats)[number]) => boolean): number[] =>
    seats.flatMap((seat, index) => (test(seat) ? index : []));
  const first = where(({ rank }) => rank === 1);
  // A seat is ranked only against the others of its role.
  if (first.length === seats.length)
    return new Set(seats.map(({ role }) => role)).size === seats.length ? null : { seats: [] };
  const team = seats[first[0] ?? 0]?.team ?? null;
  const [own, others] = [true, false].map((isOwn) =>
    seats.flatMap((seat) => ((seat.team === team) === isOwn ? seat.rank : [])),
  ) as [number[], number[]];
  if (team === null || others.length === 0 || Math.max(...own) >= Math.min(...others))
    return { seats: first };
  return { seats: where((seat) => seat.team === team), team };
}

export function resultOf(seats: readonly Finisher[]): string {
  const [labels, winners] = [labelsOf(seats), winnersOf(seats)];
  const scoreOf = (index = 0): string => formatNumber(seats[index]?.score ?? 0);
  if (!winners)
    return new Set(seats.map(({ score }) => score)).size === 1
      ? `The score is ${scoreOf()}${seats.length > 1 ? ", for every seat" : ""}.`
      : `${listOf(labels.map((label, index) => `${label} scores ${scoreOf(index)}`))}.`;
  if (winners.seats.length === 0)
    return seats.some(({ rank }) => rank === 1) ? "It is a draw." : "Nobody wins.";
  const [names, areSeveral] = [
    namesOf(winners.seats.map((index) => labels[index] ?? "")),
    winners.seats.length > 1,
  ];
  if (winners.team !== undefined) return `Team ${winners.team} wins: ${names}.`;
  const score = `with a score of ${scoreOf(winners.seats[0])}`;
  if (sidesOf(seats).length > 1 && sidesOf(seats).length < seats.length)
    return `No team is ahead with all its bots. ${names} ${areSeveral ? "come" : "comes"} first, ${score}.`;
  return `${names} ${areSeveral ? "share the win" : "wins"}, ${score}.`;
}

/** A referee's reason, with a name for each `{seat}`. */
export const withNames = (reason: string, seats: readonly Named[]): string =>
  reason.replace(/\{(\d+)\}/g, (token, seat) => labelsOf(seats)[seat] ?? token);

/** A seat in a match. Its lists are by game. */
export interface Contestant extends Pick<Finisher, "name" | "role"> {
  scores: readonly number[];
  ranks: readonly number[];
  teams?: readonly Named["team"][] | null;
}

export const gameOf = (seats: readonly Contestant[], index: number): Finisher[] =>
  seats.map(({ name, role, scores, ranks, teams }) => ({
    name,
    role,
    score: scores[index] ?? 0,
    rank: ranks[index] ?? 1,
    team: teams?.[index],
  }));

/** By seat, the number of games that it has won, alone or with others. Null where no seat has a rival. */
export function winsOf(seats: readonly Contestant[]): number[] | null {
  const games = seats[0]?.ranks.map((_, index) => winnersOf(gameOf(seats, index))) ?? [];
  return games.some(Boolean)
    ? seats.map((_, seat) => games.filter((winners) => winners?.seats.includes(seat)).length)
    : null;
}

/** Empty for several games without winners, of which the mean says it all. */
export function resultOfMatch(seats: readonly Contestant[]): string {
  const [games, wins] = [seats[0]?.ranks.length ?? 0, winsOf(seats)];
  if (games === 1) return resultOf(gameOf(seats, 0));
  if (!wins) return "";
  const most = Math.max(...wins);
  if (most === 0) return "Every game is a draw.";
  const best = labelsOf(seats).filter((_, seat) => wins[seat] === most);
  return `${namesOf(best)} ${best.length > 1 ? "each win" : "wins"} ${most} of ${games} games.`;
}
