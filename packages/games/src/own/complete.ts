import { PlaySettings, Slug } from "@hilltop/contract";
import { formatOf, formats } from "@hilltop/formats";
import { z } from "zod";
import { canForfeit } from "../faults.ts";
import type { FaultKind, Game } from "../types.ts";
import type { GameDefinition } from "./sdk.ts";

const FAULT_KINDS = ["illegal-move", "error", "timeout", "memory"] as const satisfies FaultKind[];

const direction = z.enum(["higher", "lower"]);
const aFunction = z.custom((value) => typeof value === "function", "must be a function");
const { gamesPerMatch, moveCpuMs, gameCpuMs, memoryMb, onFault } = PlaySettings.shape;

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
      fatalFaults: z.array(z.enum(FAULT_KINDS)),
      defaults: z.strictObject({ gamesPerMatch, moveCpuMs, gameCpuMs, memoryMb, onFault }).partial(),
      options: z.custom((value) => value instanceof z.ZodType, "must be a zod schema, such as z.object({})"),
      seats: aFunction,
      forfeit: aFunction,
      rescore: aFunction,
      firstMoveCpuMs: aFunction,
      protocol: z.object({ write: aFunction, read: aFunction, lastLine: z.string().optional() }),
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
  const seats = definition.seats ?? (() => usual.seats(definition.roles.map(({ id }) => id)));
  const game: Game = {
    title: definition.id,
    summary: "",
    rulesVersion: 1,
    fatalFaults: usual.faultsAreFatal ? FAULT_KINDS : [],
    options: z.strictObject({}),
    houseBots: [],
    ...found,
    ...definition,
    seats: (options) => checkSeats(game, seats(options)),
    defaults: {
      gamesPerMatch: usual.gamesPerMatch,
      moveCpuMs: 200,
      memoryMb: 128,
      onFault: "disqualify",
      ...definition.defaults,
    },
  };
  if (game.defaults.onFault === "forfeit" && !canForfeit(game))
    throw new Error('onFault "forfeit" needs `forfeit`.');
  const options = game.options.safeParse({});
  if (options.success) game.seats(options.data);
  return game;
}

function checkSeats({ format, roles }: Game, seats: readonly string[]): readonly string[] {
  if (new Set(seats).symmetricDifference(new Set(roles.map(({ id }) => id))).size > 0) {
    throw new Error("seats: each seat must be one of the roles, and each role must have a seat.");
  }
  const objection = formatOf({ format }).objection(seats);
  if (objection) throw new Error(objection);
  return seats;
}
