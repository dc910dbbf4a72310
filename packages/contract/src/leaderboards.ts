import { z } from "zod";
import { Direction, Format, Ranking } from "./catalogue.ts";
import { Id, oneLine, PageQuery, Search, Timestamp } from "./common.ts";

export const Standing = z
  .object({
    rank: z.int(),
    previousRank: z.int().nullable().describe("In the revision before this one."),
    botId: Id,
    name: z.string(),
    author: z.string(),
    language: z.string(),
    version: z.int(),
    score: z.number().describe("The figure that ranks."),
    ci95: z.tuple([z.number(), z.number()]),
    total: z.number().nullable(),
    games: z.int(),
    tiebreak: z.number().nullable(),
    mean: z.number().optional().describe("Its mean score, whatever the ranking."),
    wins: z.number().optional().describe("Its share of first places, which a tie splits."),
    faults: z.int().optional().describe("The games in which it had a fault."),
    forfeits: z.int().optional().describe("The faults for which the game has no score. They rank it last."),
    series: z
      .object({
        ...{ won: z.int(), drawn: z.int(), lost: z.int() },
        ...{
          points: z.number().optional(),
          buchholz: z.number().optional(),
          sonnebornBerger: z.number().optional(),
        },
      })
      .optional()
      .describe("In a bracket. Only Swiss has points and their tie-breaks."),
    measured: z
      .boolean()
      .optional()
      .describe("False where `ci95` has no width because the games gave nothing to measure it by."),
  })
  .meta({ id: "Standing" });
export type Standing = z.infer<typeof Standing>;

const Named = Standing.pick({
  botId: true,
  name: true,
  author: true,
  language: true,
  version: true,
  games: true,
});

export const ReferenceStanding = Standing.omit({ rank: true, previousRank: true })
  .partial()
  .extend(Named.shape)
  .meta({ id: "ReferenceStanding", description: "A reference bot. It has figures once it has games." });
export type ReferenceStanding = z.infer<typeof ReferenceStanding>;

export const Leaderboard = z
  .object({
    arena: z.string(),
    role: z.string(),
    revision: z.int(),
    settled: z.boolean(),
    final: z.boolean(),
    frozen: z.boolean().describe("Whether newer results are being hidden from you."),
    format: Format,
    ranking: Ranking,
    better: Direction,
    next: z.string().nullable(),
    items: z.array(Standing),
    references: z.array(ReferenceStanding).describe("The reference bots of this role, which take no rank."),
  })
  .meta({ id: "Leaderboard" });
export type Leaderboard = z.infer<typeof Leaderboard>;

export const LeaderboardQuery = z.strictObject({
  format: z.enum(["json", "csv", "markdown"]).default("json"),
  revision: z.coerce.number().int().min(0).optional(),
  limit: PageQuery.shape.limit.unwrap().optional().describe("100 by default; all rows in CSV and Markdown."),
  cursor: PageQuery.shape.cursor,
  search: Search,
  author: oneLine(80).optional().describe("Only the rows of this user or team."),
});
export type LeaderboardQuery = z.infer<typeof LeaderboardQuery>;

export const RankPoint = z.object({
  revision: z.int(),
  rank: z.int().nullable(),
  score: z.number().nullable(),
  at: Timestamp,
});
export type RankPoint = z.infer<typeof RankPoint>;

const GridSide = z.array(z.object({ botId: Id, name: z.string(), role: z.string() }));

export const Grid = z.object({
  rows: GridSide,
  columns: GridSide,
  cells: z.array(
    z.object({
      ...{ row: z.int(), column: z.int(), matchId: Id, score: z.number().describe("The row's mean.") },
      matches: z
        .array(z.object({ id: Id, score: z.number() }))
        .describe("The one or two behind that mean. The row sits first in the first."),
    }),
  ),
  better: Direction.describe("For the rows."),
  isCut: z.boolean().describe("Whether there are more bots than the best 40 a side."),
});
export type Grid = z.infer<typeof Grid>;
