/** Our figure and the baseline's, measured one after the other. */
export type Round = [ours: number, baseline: number];

export interface Measure {
  rounds: Round[];
  /** Anything else that was measured. */
  note?: string;
}

export interface Benchmark {
  name: string;
  /** What the figures count. By default they are milliseconds. */
  unit?: "µs" | "MB" | "a second";
  target: number;
  /** Whether the ratio is a cost, which must stay under its target. Otherwise it says how many times better we are. */
  isCost?: boolean;
  measure(settings: Settings): Measure | Promise<Measure>;
}

export interface Settings {
  /** A folder of Java cats and catchers. */
  bots: string | undefined;
  /** An installed checkout of the release to compare with. */
  release: string | undefined;
}

export { Skipped } from "../skipped.ts";
