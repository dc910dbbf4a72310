import { PlaySettings, Slug } from "@hilltop/contract";
import { z } from "zod";
import { canForfeit } from "../faults.ts";
import type { FaultKind, Game } from "../types.ts";
import type { GameDefinition } from "./sdk.ts";

const FAULT_KINDS = ["illegal-move", "error", "timeout", "memory"] as const satisfies FaultKind[];
const MOST_SEATS = 10;

const direction = z.enum(["higher", "lower"]);
const aFunction = z.custom((value) => typeof value === "function", "must be a function");
const { gamesPerMatch, moveCpuMs, memoryMb, onFault } = PlaySettings.shape;

/** Strict, so that a misspelt part is an error and not a silent default. */
const Definition = z.strictObject({
  id: Slug,
  format: z.enum(["round-robin", "ladder", "solo"]),
  roles: z.array(z.strictObject({ id: Slug, better: direction })).min(1),
  referee: aFunction,
  ...z
    .object({
      title: z.string().min(1),
      summary: z.string(),
      rulesVersion: z.int32().min(1),
      tiebreak: direction,
      fatalFaults: z.array(z.enum(FAULT_KINDS)),
      defaults: z.strictObject({ gamesPerMatch, moveCpuMs, memoryMb, onFault }).partial(),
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
  const { id, format } = definition;
  const roles = definition.roles.map((role) => role.id);
  const seats =
    definition.seats ?? (() => (format === "solo" || roles.length > 1 ? roles : [...roles, ...roles]));
  const game: Game = {
    title: id,
    summary: "",
    rulesVersion: 1,
    fatalFaults: format === "ladder" ? [] : FAULT_KINDS,
    options: z.strictObject({}),
    houseBots: [],
    ...found,
    ...definition,
    seats: (options) => checkSeats(game, seats(options)),
    defaults: {
      gamesPerMatch: format === "ladder" ? 1 : 10,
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
  if (format === "solo" && seats.length !== 1) throw new Error("A solo game has one seat.");
  if (format === "round-robin" && seats.length !== 2) throw new Error("A round robin has two seats.");
  if (format === "ladder" && (roles.length > 1 || seats.length < 2 || seats.length > MOST_SEATS)) {
    throw new Error(`A ladder has one role, and from 2 to ${MOST_SEATS} seats.`);
  }
  return seats;
}
