import { ants } from "./ants/game.ts";
import { catchTheCat } from "./catch-the-cat/game.ts";
import { halite2 } from "./halite2/game.ts";
import { highGround } from "./high-ground/game.ts";
import { leekDuel } from "./leek-duel/game.ts";
import { maze } from "./maze/game.ts";
import type { Game } from "./types.ts";

export type Games = ReadonlyMap<string, Game>;

const builtIn: Game[] = [catchTheCat, ants, halite2, maze, leekDuel, highGround];

export const builtInGames: Games = new Map(builtIn.map((game) => [game.id, game]));
