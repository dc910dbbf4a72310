import { z } from "zod";
import { FaultKind } from "./bots.ts";
import { Id, PageQuery } from "./common.ts";

const Occupant = z.object({
  botId: Id.nullable().describe("Null for a house bot in an unranked game."),
  version: z.int().nullable(),
  name: z.string(),
  role: z.string(),
});

const Team = z.union([z.string(), z.number()]).nullable();
const Result = z.string().describe("Who has won, in a sentence. Empty where a mean says it all.");

export const Match = z
  .object({
    id: Id,
    games: z.int(),
    counts: z
      .boolean()
      .describe(
        "Whether it is behind the present leaderboard. With `bot`, that means behind that bot's row.",
      ),
    bots: z.array(
      Occupant.extend({
        score: z.number().describe("The seat's mean."),
        team: Team.describe("If it is the same in all games."),
      }),
    ),
    result: Result,
  })
  .meta({ id: "Match" });
export type Match = z.infer<typeof Match>;

export const MatchDetail = z.object({
  id: Id,
  arena: z.string(),
  game: z.string(),
  tournamentId: Id.nullable(),
  number: z.int().describe("For `hilltop play --match`. It is 0 where all matches have the same seeds."),
  games: z.int(),
  bots: z.array(
    Occupant.extend({
      score: z.number(),
      scores: z.array(z.number()).describe("By game."),
      ranks: z.array(z.int()).describe("By game."),
      team: Team.describe("If it is the same in all games."),
      teams: z.array(Team).nullable().describe("By game."),
      faultyGames: z.array(z.int()),
    }),
  ),
  result: Result,
  replays: z.array(z.int()).describe("The games whose moves are kept."),
});
export type MatchDetail = z.infer<typeof MatchDetail>;

export const MatchQuery = PageQuery.extend({
  bot: Id.optional(),
  order: z.enum(["oldest", "newest"]).default("oldest"),
  tournament: Id.optional().describe("The live one by default."),
});
export type MatchQuery = z.infer<typeof MatchQuery>;

export const Report = z.object({
  version: z.int(),
  previousVersion: z.int().nullable().describe("The latest earlier one that has played."),
  opponents: z
    .array(
      z.object({
        botId: Id,
        name: z.string(),
        matchId: Id,
        score: z.number().describe("This version's mean against that bot."),
        outranked: z
          .number()
          .nullable()
          .describe("At a table of more than two, the share of games in which it was ahead of that bot."),
        previousScore: z
          .number()
          .nullable()
          .describe("The previous version's, against the same version of that bot."),
      }),
    )
    .describe("The hardest first."),
  worstGames: z.array(
    z.object({
      matchId: Id,
      number: z.int(),
      score: z.number(),
      rank: z.int(),
      hasFault: z.boolean(),
      opponents: z.array(z.string()),
    }),
  ),
});
export type Report = z.infer<typeof Report>;

export const Fault = z
  .object({
    kind: FaultKind,
    message: z.string(),
    move: z.int().describe("How many moves had been played."),
    fatal: z.boolean(),
    file: z.string().optional(),
    line: z.int().optional(),
    answer: z.unknown().optional().describe("An illegal answer, if it was a short list."),
    stack: z.string().optional().describe("For the owner."),
    view: z.unknown().optional().describe("What the bot was shown, for the owner."),
  })
  .meta({ id: "Fault" });
export type Fault = z.infer<typeof Fault>;

export const Turn = z.object({
  move: z.int().describe("How many moves had been played when the bot was asked."),
  cpuMs: z.number(),
  logEnd: z.int().describe("The log's length after this turn, in UTF-16 units."),
});
export type Turn = z.infer<typeof Turn>;

export const PlayedGame = z
  .object({
    matchId: Id,
    number: z.int(),
    games: z.int().describe("How many games the match has."),
    arena: z.string(),
    game: z.string(),
    rulesVersion: z.int().nullable(),
    seed: z.string().nullable().describe("Shown to the admin alone while the arena's seed is in use."),
    seats: z
      .array(
        Occupant.extend({
          score: z.number(),
          rank: z.int(),
          tiebreak: z.number().nullable(),
          team: Team,
          isHouse: z.boolean(),
          askedAt: z
            .array(z.int())
            .optional()
            .describe("In a game without a drawing: how many moves had been played at each of its turns."),
          fault: Fault.nullable(),
          log: z.string().optional().describe("For the owner."),
          turns: z.array(Turn).optional().describe("For the owner."),
          hasInput: z.boolean().optional().describe("For the owner: whether what the seat read is kept."),
        }),
      )
      .describe("In the order that the moves know them by. A melee draws that order afresh for each game."),
    result: Result,
    reason: z
      .string()
      .nullable()
      .describe("Why it ended so, if the referee has said and the replay is kept."),
    areAnswers: z.boolean().describe("Whether each move is just a list of the seats' answers."),
    setup: z.unknown(),
    moves: z.array(z.unknown()).nullable().describe("Null once the replay is pruned."),
  })
  .meta({ id: "PlayedGame" });
export type PlayedGame = z.infer<typeof PlayedGame>;

export const SeatTranscript = z.object({
  style: z.enum(["function", "program", "calls"]),
  isNative: z.boolean(),
  clock: z.enum(["cpu", "counted"]),
  seed: z.string().describe("That of the seat's own chance. It gives away nothing of the game's."),
  moveCpuMs: z.number(),
  turns: z.array(
    z.object({
      move: z.int().describe("How many moves had been played."),
      input: z.string().describe("A view, or in a game of calls also `!` and a reply."),
      answer: z.string().nullable().describe("Null where it gave none."),
    }),
  ),
});
export type SeatTranscript = z.infer<typeof SeatTranscript>;

/** All that a program in a seat read. */
export const inputOf = ({ turns }: SeatTranscript): string =>
  turns.map(({ input }) => (input.endsWith("\n") ? input : `${input}\n`)).join("");

export const gamePath = (matchId: string, number: number): string => `/v1/matches/${matchId}/games/${number}`;
