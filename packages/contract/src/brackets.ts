import { z } from "zod";
import { Format } from "./catalogue.ts";
import { Id } from "./common.ts";

const Seeded = z.object({ botId: Id, name: z.string(), author: z.string(), version: z.int(), seed: z.int() });

export const Pairing = z
  .object({
    bots: z
      .array(
        Seeded.extend({
          wins: z.int().describe("The games that it has won here."),
          left: z
            .enum(["banned", "withdrawn"])
            .nullable()
            .describe("Why it takes no place, if it has left since the draw."),
        }),
      )
      .describe("One alone has a bye."),
    winner: Id.nullable().describe("A bot's id. Null in a draw, and until the series is decided."),
    decidedBy: z.enum(["games", "draw", "seed", "fault", "walkover", "bye"]).nullable(),
    matches: z.array(Id),
  })
  .meta({ id: "Pairing" });
export type Pairing = z.infer<typeof Pairing>;

export const BracketRound = z.object({ name: z.string(), pairings: z.array(Pairing) });
export type BracketRound = z.infer<typeof BracketRound>;

export const Bracket = z
  .object({
    format: Format,
    rounds: z.array(BracketRound).describe("Those that you may see. The last may still be being played."),
    next: BracketRound.nullable().describe(
      "While rounds are held back from you: who meets in the next, with no result.",
    ),
    revealed: z.int().describe("How many finished rounds everyone can see."),
    champion: Seeded.omit({ seed: true }).nullable(),
  })
  .meta({ id: "Bracket" });
export type Bracket = z.infer<typeof Bracket>;

export const Reveal = z
  .object({
    round: z
      .int()
      .min(1)
      .optional()
      .describe("The round that you mean. If it is revealed already, nothing happens."),
  })
  .nullish();
