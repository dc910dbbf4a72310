export interface Measure {
  ratio: number;
  /** The two figures behind the ratio. */
  detail: string;
}

export interface Benchmark {
  name: string;
  target: number;
  /** Whether the ratio is a cost, which must stay under its target. */
  isCost?: boolean;
  measure(settings: Settings): Measure | Promise<Measure>;
}

export interface Settings {
  /** A folder of Java cats and catchers. */
  bots: string | undefined;
}

export { Skipped } from "../skipped.ts";
