import type { Fault } from "@hilltop/contract";

export const FAULT_NAMES: Record<Fault["kind"], string> = {
  "illegal-move": "Illegal move",
  error: "Error",
  timeout: "Out of time",
  memory: "Out of memory",
};
