import { z } from "zod";
import { Id, Timestamp } from "./common.ts";

export const NewChallenge = z.strictObject({
  bot: Id.describe("One of your ranked bots."),
  opponent: Id.describe("Any other bot on the arena's boards."),
});

export const ChallengeScore = z.object({
  games: z.int(),
  wins: z
    .array(z.int())
    .nullable()
    .describe("By bot. Null where the two have different roles, and so no winner."),
  means: z.array(z.number()).describe("By bot, the mean score."),
});
export type ChallengeScore = z.infer<typeof ChallengeScore>;

export const Challenge = z
  .object({
    id: Id,
    status: z
      .enum(["running", "finished", "failed"])
      .describe("`failed` is a fault of the server's, or a bot has left."),
    bots: z
      .array(z.object({ botId: Id, name: z.string(), version: z.int() }))
      .describe("The challenger first."),
    score: ChallengeScore.nullable(),
    matches: z.array(Id),
    createdAt: Timestamp,
  })
  .meta({ id: "Challenge" });
export type Challenge = z.infer<typeof Challenge>;

export const Rivalry = z.object({
  botId: Id,
  name: z.string(),
  score: ChallengeScore.describe(
    "Over all challenges between the two that are kept. The bot that you asked about comes first.",
  ),
  challenges: z.array(Challenge).describe("The newest first."),
});
export type Rivalry = z.infer<typeof Rivalry>;
