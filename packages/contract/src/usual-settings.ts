import type { Settings } from "./arenas.ts";

/** A new arena's settings, but for its seed and those that its game chooses. */
export const USUAL_SETTINGS = {
  format: null,
  ranking: null,
  gamesPerBot: null,
  clock: "cpu",
  options: {},
  visibility: "public",
  opensAt: null,
  freezesAt: null,
  closesAt: null,
  finalRun: null,
  revealsRounds: false,
  idleGamesPerHour: 0,
  accepts: "bots",
  maxBotsPerUser: 5,
  publicSources: false,
  publicNames: false,
  languages: null,
  runtime: "auto",
  sourceMb: 1,
} satisfies Partial<Settings>;
