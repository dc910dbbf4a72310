import { z } from "zod";

export const Options = z.strictObject({
  players: z.literal([2, 4]).default(2).describe("How many bots play each game: 2 or 4."),
  turns: z.int().min(1).max(300).default(300).describe("The most turns that a game can last."),
  width: z
    .int()
    .min(240)
    .max(384)
    .multipleOf(24)
    .optional()
    .describe("The map's width, from 240 to 384 in steps of 24. By default each game draws its own."),
});

export type Options = z.output<typeof Options>;
