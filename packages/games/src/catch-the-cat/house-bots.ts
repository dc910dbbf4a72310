import type { HouseBot } from "../types.ts";

const cats: Omit<HouseBot, "role">[] = [
  { name: "Random Cat", file: "random-cat.ts", description: "Takes any free step.", trial: true },
  { name: "Right Cat", file: "right-cat.ts", description: "Keeps as far right as it can." },
  { name: "Spiral Cat", file: "spiral-cat.ts", description: "Walks a widening spiral." },
  {
    name: "Walks Cat",
    file: "walks-cat.ts",
    description: "Steps to the cell with the most three-step walks.",
    trial: true,
  },
  { name: "Room Cat", file: "room-cat.ts", description: "Steps to the cell with the most room close by." },
  {
    name: "Ring Cat",
    file: "ring-cat.ts",
    description: "Values each step ring by ring, by the good ways on that it keeps.",
  },
  {
    name: "Champion Cat",
    file: "champion-cat.ts",
    description: "Plays each step out to the end many times, and takes the one that lasts longest.",
    demo: false,
  },
];

const catchers: Omit<HouseBot, "role">[] = [
  { name: "Random Catcher", file: "random-catcher.ts", description: "Fills any empty cell.", trial: true },
  { name: "Fill Catcher", file: "fill-catcher.ts", description: "Fills the first empty cell." },
  {
    name: "Ahead Catcher",
    file: "ahead-catcher.ts",
    description: "Blocks ahead of the cat, or else behind it.",
  },
  {
    name: "Box Catcher",
    file: "box-catcher.ts",
    description: "Cuts both wrap-arounds, then halves the cat's box on each axis in turn.",
  },
  {
    name: "Strip Catcher",
    file: "strip-catcher.ts",
    description: "Halves the cat's strip until it is two wide, then corners the cat.",
  },
  {
    name: "Walks Catcher",
    file: "walks-catcher.ts",
    description: "Blocks the cat's neighbour with the most three-step walks.",
    trial: true,
  },
  {
    name: "Hexagon Catcher",
    file: "hexagon-catcher.ts",
    description: "Marks the corners of a large hexagon, then closes each gap that the cat nears.",
  },
  {
    name: "Room Catcher",
    file: "room-catcher.ts",
    description: "Shrinks the cat's area, and stretches its ways across what is left.",
  },
  {
    name: "Ring Catcher",
    file: "ring-catcher.ts",
    description: "Tries the cells round the cat, and takes away its good ways on, ring by ring.",
  },
  {
    name: "Champion Catcher",
    file: "champion-catcher.ts",
    description: "Looks two buckets ahead, for the least territory that the cat can count on.",
    demo: false,
  },
];

export const houseBots: HouseBot[] = [
  ...cats.map((bot) => ({ ...bot, role: "cat" })),
  ...catchers.map((bot) => ({ ...bot, role: "catcher" })),
];
