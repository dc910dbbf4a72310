// How a game is contested: in which format, and ranked by what. The server and the command line both settle that here.
import { type Format, formatOf } from "@hilltop/formats";
import type { Ranking } from "@hilltop/ranking";
import { rolesOf } from "./seats.ts";
import type { Direction, Game, GameDefaults } from "./types.ts";

/** A crowd's game has at least this much time for each bot, and room for this many of its slowest moves. */
const CROWD = { gameCpuMs: 10_000, slowMoves: 50 };

/** What an arena has chosen. What it hasn't is the game's own. */
export interface Choice {
  format?: string | null | undefined;
  ranking?: Ranking | null | undefined;
}

export interface Terms {
  format: Format;
  ranking: Ranking;
}

/** What it takes to show a game's leaderboards. An arena keeps this, in case its game goes. */
export type GameOutline = Pick<Game, "title" | "format" | "roles" | "tiebreak"> & {
  defaults: Pick<GameDefaults, "ranking">;
};

export function outlineOf({ title, format, roles, tiebreak, defaults: { ranking } }: Game): GameOutline {
  return { title, format, roles, tiebreak, defaults: { ranking } };
}

export function termsOf(game: GameOutline, choice: Choice): Terms {
  const format = formatOf({ format: choice.format ?? game.format });
  const usual = format.rankings.find((ranking) => ranking === game.defaults.ranking) ?? format.rankings[0];
  return { format, ranking: choice.ranking ?? usual };
}

/**
 * Whether the game's seats have places to compare. Seats are ranked within their role, so where each role has one seat,
 * that holds only if the referee gives `ranks`. A game says so by having a ranking by places as its own.
 */
export function hasPlaces(game: Game, options: unknown): boolean {
  return rolesOf(game, options).length > game.roles.length || (game.defaults.ranking ?? "mean") !== "mean";
}

type Checked = Choice & Pick<GameDefaults, "onFault"> & { options: unknown };

/** Why the game can't be contested with these settings, and the setting that is to blame. Null if it can. */
export function objectionTo(
  game: Game,
  settings: Checked,
): { setting: keyof Checked; message: string } | null {
  const { format, ranking } = termsOf(game, settings);
  let roles: string[];
  try {
    roles = rolesOf(game, settings.options);
  } catch (error) {
    return { setting: "options", message: (error as Error).message };
  }
  const message = format.objection(roles);
  if (message) return { setting: format.id === game.format ? "options" : "format", message };
  if (!format.rankings.includes(ranking))
    return {
      setting: "ranking",
      message: `The format ${format.id} ranks by ${format.rankings.join(" or ")}.`,
    };
  if (ranking !== "mean" && !hasPlaces(game, settings.options))
    return { setting: "ranking", message: `${game.title} has no places to rank by, only scores.` };
  // Where scores are summed, only the game can say what a forfeit is worth: 0 might be the best score.
  const canForfeit =
    game.forfeit || ranking !== "mean" || format.traits.isCrowded || game.fatalFaults.length === 0;
  if (settings.onFault === "forfeit" && !canForfeit)
    return { setting: "onFault", message: `${game.title} gives no score for a forfeit.` };
  return null;
}

/** A crowd waits for its slowest bot, so there a game's time is never without a limit. */
export function gameCpuMsOf(
  game: Game,
  settings: Choice & Pick<GameDefaults, "moveCpuMs" | "gameCpuMs">,
): number | null {
  const { gameCpuMs = null, moveCpuMs } = settings;
  if (gameCpuMs !== null || !termsOf(game, settings).format.traits.isCrowded) return gameCpuMs;
  return game.defaults.gameCpuMs ?? Math.max(CROWD.gameCpuMs, CROWD.slowMoves * moveCpuMs);
}

/** Which way a role's leaderboard points. Only a mean follows the way that the game counts. */
export function boardOrderOf(
  game: GameOutline,
  role: string,
  choice: Choice,
): { better: Direction; tiebreak?: Direction } {
  const { ranking } = termsOf(game, choice);
  if (ranking !== "mean") return { better: ranking === "place" ? "lower" : "higher" };
  return { better: game.roles.find(({ id }) => id === role)?.better ?? "higher", tiebreak: game.tiebreak };
}

/** The settings with a patch laid over them, and the game's options checked and filled in. */
export function withPatch<Settings extends Checked & Pick<GameDefaults, "moveCpuMs" | "gameCpuMs">>(
  game: Game,
  settings: Settings,
  patch: Partial<Settings>,
): Settings {
  const patched = {
    ...settings,
    ...patch,
    options: mergeOptions(game, settings.options, patch.options).data,
  };
  return { ...patched, gameCpuMs: gameCpuMsOf(game, patched) };
}

/** A null in the patch takes an option back to its default, unless the game has a meaning for it. */
export function mergeOptions(game: Game, options: unknown, patch: unknown) {
  const merged: Record<string, unknown> = { ...Object(options), ...Object(patch) };
  const { error } = game.options.safeParse(merged);
  for (const issue of error?.issues ?? []) {
    // An option that the game has dropped since it was stored goes as well.
    const names =
      issue.code === "unrecognized_keys" && issue.path.length === 0 ? issue.keys : [String(issue.path[0])];
    const isStale = (name: string): boolean =>
      issue.code === "unrecognized_keys" && issue.path.length === 0 && !(name in Object(patch));
    for (const name of names) if (merged[name] === null || isStale(name)) delete merged[name];
  }
  return game.options.safeParse(merged);
}
