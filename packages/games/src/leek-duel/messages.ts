// What passes between the referee and the kit, besides the requests of `actions.ts`.
import type { Leek } from "./fight.ts";

export type View = { me: number; round: number; operations: number; obstacles: number[]; leeks: Leek[] };

export type Reply = { result: number | boolean | null; leeks: Leek[] };

/** The kit's request to end the turn. */
export const OUT_OF_OPERATIONS = "outOfOperations";
