import { boardOrderOf, type Game } from "@hilltop/games";
import type { GameRecord } from "@hilltop/match";
import { type Field, type LadderStanding, rank, type Summary } from "@hilltop/ranking";
import type { Program } from "@hilltop/sandbox";
import { problemOf } from "./roles.ts";

export interface Admitted {
  name: string;
  role: string;
  program: Program;
}

export type Entrant = Admitted & { id: number; botId: string };
export type SeatResult = ReturnType<typeof resultOf>[number];

export function entrantsOf(bots: readonly Admitted[]): Entrant[] {
  return bots.map((bot, index) => ({ ...bot, id: index + 1, botId: String(index + 1) }));
}

/** Replays and logs are dropped here, so that a large tournament fits in memory. */
export function resultOf(bots: readonly Entrant[], games: readonly GameRecord[]) {
  const versionIds = bots.map(({ id }) => id);
  return bots.map((bot, seat) => {
    const records = games.flatMap((game) => game.seats[seat] ?? []);
    const fault = records.at(-1)?.fault;
    return {
      versionId: bot.id,
      versionIds,
      name: bot.name,
      seats: records.map(({ fault }) => ({ fault: fault && { ...fault, view: undefined } })),
      scores: records.map(({ score }) => score),
      ranks: records.map(({ rank }) => rank),
      tiebreaks: records.map(({ tiebreak }) => tiebreak ?? 0),
      failure: fault?.fatal && {
        name: bot.name,
        role: bot.role,
        problem: problemOf(fault),
        against: bots.filter((other) => other !== bot).map(({ name }) => name),
        game: games.length,
      },
    };
  });
}

/** Ranks the entrants that `figuresOf` knows, and says why the others have no rank. */
export function boardsOf(
  game: Game,
  entrants: readonly Entrant[],
  { disqualified }: Field<SeatResult>,
  figuresOf: (id: number) => Summary | LadderStanding | undefined,
) {
  const leaderboards = game.roles.map(({ id }) => {
    const order = boardOrderOf(game, id);
    const standings = entrants.flatMap(({ id: entrant, name, role, program: { language } }) => {
      const figures = role === id ? figuresOf(entrant) : undefined;
      return figures
        ? { name, language, ...figures, tiebreak: order.tiebreak ? figures.tiebreak : null }
        : [];
    });
    return { role: id, better: order.better, items: rank(standings, order) };
  });
  return {
    leaderboards,
    disqualified: [...disqualified.values()].flatMap(({ failure }) => failure || []),
    unopposed: entrants
      .filter(({ id }) => !figuresOf(id) && !disqualified.has(id))
      .map(({ name, role }) => ({ name, role })),
  };
}
