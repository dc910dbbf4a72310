import * as apis from "./apis.ts";
import * as services from "./services.ts";
import * as workers from "./workers.ts";

/** Each waits for work in flight, strikes, and leaves the recovery to overlap with the next. */
export const FAULTS = { ...workers, ...apis, ...services };

export type FaultName = keyof typeof FAULTS;
