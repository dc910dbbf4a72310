import type { HouseBot } from "../types.ts";

export const houseBots: HouseBot[] = [
  {
    name: "Settler",
    role: "player",
    file: "settler.ts",
    description: "Sends each ship to the nearest planet with room, and attacks once there is none.",
    trial: true,
  },
  {
    name: "Admiral",
    role: "player",
    file: "admiral.ts",
    description:
      "Picks planets by priority, fights where it has the numbers, and hides when a game of four is lost.",
  },
];
