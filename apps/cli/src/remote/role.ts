import type { Arena } from "@hilltop/contract";
import { builtInGames } from "@hilltop/games";
import type { Source } from "@hilltop/sandbox";
import { UsageError } from "../exit.ts";
import { LocalArena } from "../local/arena.ts";
import { type BrokenBot, buildSource, isBroken } from "../local/bots.ts";
import { declaredRole, roleOf } from "../local/roles.ts";

/** The role that a bot declares, or else the one that a trial on this machine finds. */
export async function discoverRole(arena: Arena, name: string, source: Source): Promise<string | BrokenBot> {
  const declared = declaredRole(arena.roles, source);
  if (declared) return declared;
  const game = builtInGames.get(arena.game);
  if (!game) throw new UsageError(`Say which role ${name} plays: ${arena.roles.join(" or ")}.`);
  const bot = await buildSource(game, name, source);
  if (isBroken(bot)) return bot;
  const { moveCpuMs, memoryMb } = arena.settings;
  await using local = new LocalArena(game, { moveCpuMs, memoryMb });
  return await roleOf(local, bot);
}
