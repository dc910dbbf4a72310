import { z } from "zod";

export const Options = z.strictObject({
  operations: z
    .int()
    .min(10_000)
    .max(20_000_000)
    .default(1_000_000)
    .describe("The operations that a leek has for each turn. Raise the move limit along with it."),
  rounds: z.int().min(1).max(64).default(64).describe("The rounds after which a duel is a draw."),
});

export type Options = z.output<typeof Options>;
