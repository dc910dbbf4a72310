import { catchTheCat } from "./catch-the-cat/game.ts";
import type { Game } from "./types.ts";

export type Games = ReadonlyMap<string, Game>;

const builtIn: Game[] = [catchTheCat];

export const builtInGames: Games = new Map(builtIn.map((game) => [game.id, game]));
