import { z } from "zod";
import { whole } from "../option-fields.ts";
import { parseMap } from "./map.ts";
import { symmetriesOf } from "./symmetry.ts";

const MAX_MAPS = 100;
const MAX_MAP_CHARS = 100_000;
const MAX_HILLS_EACH = 20;

/** A number, or `[least, most]` to draw one for each game. */
export type Range = number | [number, number];

function range(min: number, max: number, usual: [number, number], meaning: string) {
  const error = `Expected a whole number from ${min} to ${max}, or [least, most] of two such numbers.`;
  const bound = z.int().min(min, error).max(max, error);
  const pair = z.tuple([bound, bound]).refine(([least, most]) => least <= most, error);
  return z
    .union([bound, pair], { error })
    .default(usual)
    .describe(`${meaning} A number, or [least, most] to draw one for each game.`);
}

const fields = z.strictObject({
  players: whole(2, 10, 2, "The players in a game. With maps, their number is used instead."),
  maps: z
    .array(z.string().max(MAX_MAP_CHARS, { abort: true }))
    .max(MAX_MAPS, { abort: true })
    .default([])
    .describe("The texts of map files. One is drawn for each game. Without any, each game gets a new map."),
  turns: whole(1, 5000, 1000, "The most turns in a game."),
  loadtime: whole(100, 30_000, 3000, "Milliseconds of CPU time for loading and turn 0.").meta({
    title: "Time to load (ms)",
  }),
  viewradius2: whole(0, 1000, 77, "How far an ant sees, squared.").meta({ title: "Range of sight, squared" }),
  attackradius2: whole(0, 100, 5, "How far an ant fights, squared.").meta({
    title: "Range of attack, squared",
  }),
  spawnradius2: whole(0, 100, 1, "How far an ant gathers food, squared.").meta({
    title: "Range of gathering, squared",
  }),
  food: z
    .enum(["symmetric", "random", "none"])
    .default("symmetric")
    .describe("Where food appears: alike for every player, on any free land, or nowhere."),
  foodRate: range(0, 100, [5, 11], "Pieces of food for each player, within the turns below.").meta({
    title: "Food for each player",
  }),
  foodTurn: range(1, 1000, [19, 37], "The turns within which each player gets that food.").meta({
    title: "Turns for that food",
  }),
  foodStart: range(2, 100_000, [75, 175], "Squares of land for each piece of food at the start.").meta({
    title: "Land for each food at the start",
  }),
  foodVisible: range(0, 100, [3, 5], "Pieces of food in each player's view at the start.").meta({
    title: "Food in view at the start",
  }),
  cutoffPercent: z
    .number()
    .gt(0.5)
    .max(1)
    .default(0.85)
    .describe("The share of all ants and food with which a player, or the food, leads.")
    .meta({ title: "Share for a stalemate" }),
  cutoffTurn: whole(
    1,
    5000,
    150,
    "A game ends after this many turns with one leader and no hill razed.",
  ).meta({ title: "Turns of stalemate" }),
  scenario: z.boolean().default(false).describe("Whether to start with the ants and food that a map draws."),
});

export type Options = z.output<typeof fields>;

export const options: z.ZodType<Options> = fields
  .superRefine(({ maps, food }, context) => {
    let expected: number | undefined;
    for (const [index, text] of maps.entries()) {
      try {
        const players = checkMap(text, food);
        expected ??= players;
        if (players !== expected)
          throw new Error(`It is for ${players} players, and an earlier map is for ${expected}.`);
      } catch (error) {
        const message = `Map ${index + 1}: ${(error as Error).message}`;
        context.addIssue({ code: "custom", path: ["maps", index], message, continue: false });
      }
    }
  })
  .overwrite((checked) => {
    const [first] = checked.maps;
    return first === undefined ? checked : { ...checked, players: parseMap(first).players };
  });

/** Throws if a game can't be played on this map. Returns its number of players. */
function checkMap(text: string, food: Options["food"]): number {
  // Postgres stores neither of these.
  if (text.includes("\0") || !text.isWellFormed()) throw new Error("It is not plain UTF-8 text.");
  const map = parseMap(text);
  for (let player = 0; player < map.players; player++) {
    const hills = map.hills.filter(({ owner }) => owner === player).length;
    if (hills === 0) throw new Error(`Player ${player} has no hill.`);
    if (hills > MAX_HILLS_EACH)
      throw new Error(`Player ${player} has ${hills} hills, and the most is ${MAX_HILLS_EACH}.`);
  }
  try {
    if (food === "symmetric") symmetriesOf(map);
  } catch (error) {
    throw new Error(`${(error as Error).message} Set food to "random" or "none" to play it.`);
  }
  return map.players;
}
