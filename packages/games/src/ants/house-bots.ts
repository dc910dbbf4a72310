import type { HouseBot } from "../types.ts";

const bots: Omit<HouseBot, "role">[] = [
  { name: "Walker", file: "walker.ts", description: "Moves each ant at random.", trial: true },
  {
    name: "Forager",
    file: "forager.ts",
    description: "Sends ants to the nearest food or enemy hill in sight, and never onto each other.",
  },
  {
    name: "Raider",
    file: "raider.ts",
    description: "Forages, explores, avoids bad fights and marches on every hill that it has found.",
  },
];

export const houseBots: HouseBot[] = bots.map((bot) => ({ ...bot, role: "player" }));
