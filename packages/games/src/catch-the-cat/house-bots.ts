import type { HouseBot } from "../types.ts";

export const houseBots: HouseBot[] = [];
