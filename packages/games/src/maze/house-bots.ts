import type { HouseBot } from "../types.ts";

const bots: Omit<HouseBot, "role">[] = [
  {
    name: "Wall Follower",
    file: "wall-follower.ts",
    description: "Keeps its right hand on the wall. Loops would defeat that, so it never reuses a maze.",
  },
  {
    name: "Searcher",
    file: "searcher.ts",
    description: "Searches depth first, toward the treasure. It looks before it steps, and reuses the maze.",
  },
  {
    name: "Mapper",
    file: "mapper.ts",
    description:
      "Learns the walls as it goes, sees them vanish, and takes the shortest way that it knows of.",
  },
];

export const houseBots: HouseBot[] = bots.map((bot) => ({ ...bot, role: "player" }));
