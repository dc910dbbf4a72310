import type { HouseBot } from "../types.ts";

export const houseBots: HouseBot[] = [
  {
    name: "Rusher",
    role: "player",
    file: "rusher.ts",
    description: "Runs at the enemy and fires its magnum, or sparks when it has no shot.",
    trial: true,
  },
  {
    name: "Surveyor",
    role: "player",
    file: "surveyor.ts",
    description: "Works out once how exposed each cell is, and takes cover by that after it attacks.",
  },
  {
    name: "Tactician",
    role: "player",
    file: "tactician.ts",
    description: "Maps the damage that the enemy could deal on each cell, as far as its operations allow.",
  },
];
