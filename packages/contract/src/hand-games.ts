import { z } from "zod";
import { Id, storableText } from "./common.ts";
import { PlayedGame } from "./matches.ts";
import { NewTry } from "./tries.ts";

export const NewHandGame = NewTry.pick({ role: true, opponent: true });

export const HandMove = z.strictObject({
  turn: z
    .int()
    .min(0)
    .max(2 ** 31 - 1)
    .describe("The `turn` that this answers."),
  move: storableText(20_000).describe(
    "JSON, or a bare word. In a game of calls it is one call as the rules write it, or empty to end the turn.",
  ),
});

export const HandState = z.object({
  seat: z.int(),
  seats: z.array(
    PlayedGame.shape.seats.element
      .pick({ name: true, role: true, score: true, rank: true, fault: true, team: true })
      .partial({ score: true, rank: true, fault: true, team: true }),
  ),
  setup: z.unknown(),
  moves: z.array(z.unknown()),
  reason: z.string().optional(),
  areAnswers: z.boolean().optional(),
  makesCalls: z.boolean().optional().describe("Whether a turn is a series of calls."),
  view: z.unknown().optional().describe("What a bot in your seat would be shown."),
  reply: z.unknown().optional().describe("What your latest call gave."),
  refusal: z.string().nullish().describe("Why your latest move was refused. You get another go."),
});
export type HandState = z.infer<typeof HandState>;

export const HandGame = z
  .object({
    id: Id,
    status: z
      .enum(["waiting", "your-turn", "finished", "idle", "left", "failed"])
      .describe("`failed` is a fault of the server's."),
    turn: z.int(),
    state: HandState.nullable().describe("Null until it has begun."),
  })
  .meta({ id: "HandGame" });
export type HandGame = z.infer<typeof HandGame>;
