import { PlaySettings, Slug } from "@hilltop/contract";
import { formatOf, formats, MOST_SEATS } from "@hilltop/formats";
import { z } from "zod";
import { objectionTo } from "../terms.ts";
import type { FaultKind, Game } from "../types.ts";
import type { GameDefinition } from "./sdk.ts";

const FAULT_KINDS = ["illegal-move", "error", "timeout", "memory"] as const satisfies FaultKind[];

const direction = z.enum(["higher", "lower"]);
const aFunction = z.custom((value) => typeof value === "function", "must be a function");
const { gamesPerMatch, moveCpuMs, gameCpuMs, clock, memoryMb, onFault } = PlaySettings.shape;
const ranking = PlaySettings.shape.ranking.unwrap();

/** Strict, so that a misspelt part is an error and not a silent default. */
const Definition = z.strictObject({
  id: Slug,
  format: z.enum(formats.map(({ id }) => id)),
  roles: z.array(z.strictObject({ id: Slug, better: direction })).min(1),
  referee: aFunction,
  ...z
    .object({
      title: z.string().min(1),
      summary: z.string(),
      rulesVersion: z.int32().min(1),
      tiebreak: direction,
      tiebreakName: z.string(),
      moveHint: z.string(),
      checkTyped: aFunction,
      pure: z.boolean(),
      fatalFaults: z.array(z.enum(FAULT_KINDS)),
      defaults: z
        .strictObject({ gamesPerMatch, moveCpuMs, gameCpuMs, clock, memoryMb, onFault, ranking })
        .partial(),
      options: z.custom((value) => value instanceof z.ZodType, "must be a zod schema, such as z.object({})"),
      seats: aFunction,
      minBots: z.int().min(1).max(MOST_SEATS),
      maxTurns: z.int().min(1),
      maxCopies: z.int().min(0),
      forfeit: aFunction,
      rescore: aFunction,
      firstMoveCpuMs: aFunction,
      protocol: z
        .object({ write: aFunction, eachMove: aFunction, lastLine: z.string(), isComplete: aFunction })
        .partial()
        .extend({ read: aFunction })
        .refine(({ write, eachMove }) => !write !== !eachMove, "needs either write or eachMove")
        .refine(
          ({ eachMove, lastLine, isComplete }) => [eachMove, lastLine, isComplete].filter(Boolean).length < 2,
          "can have only one of eachMove, lastLine and isComplete",
        ),
      drawing: z.instanceof(URL),
      folder: z.instanceof(URL),
      houseBots: z.array(
        z.object({ name: z.string(), role: z.string(), description: z.string(), file: z.string() }),
      ),
    })
    .partial().shape,
} satisfies Record<keyof GameDefinition, unknown>);

/** Checks what a host's module exports, and fills in the defaults. Throws an error that names the cause. */
export function completeGame(exported: unknown, found: Pick<Game, "folder" | "drawing" | "module">): Game {
  if (exported === undefined) throw new Error("It needs `export default defineGame({ … })`.");
  const { error } = Definition.safeParse(exported);
  if (error)
    throw new Error(error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; "));

  const definition = exported as GameDefinition;
  const { usual } = formatOf(definition);
  const roles = definition.roles.map(({ id }) => id);
  const game: Game = {
    title: definition.id,
    summary: "",
    rulesVersion: 1,
    fatalFaults: usual.faultsAreFatal ? FAULT_KINDS : [],
    options: z.strictObject({}),
    houseBots: [],
    seats: (_options, { entrants }) => usual.seats(roles, entrants),
    ...found,
    ...definition,
    defaults: {
      gamesPerMatch: usual.gamesPerMatch,
      moveCpuMs: 200,
      memoryMb: 128,
      onFault: "disqualify",
      ...definition.defaults,
    },
  };
  const options = game.options.safeParse({});
  const objection = options.success && objectionTo(game, { ...game.defaults, options: options.data });
  if (objection)
    throw new Error(
      objection.setting === "onFault" ? 'onFault "forfeit" needs `forfeit`.' : objection.message,
    );
  return game;
}
