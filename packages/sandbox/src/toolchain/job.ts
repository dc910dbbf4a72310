export interface Job {
  /** Paths and base64 contents, written into the compiler's working folder. */
  files: [path: string, base64: string][];
  /** Run in order, until one fails. */
  steps: (readonly [string, ...string[]])[];
  /** The file or folder that holds the result. */
  product: string;
  /** The most that the product may take. */
  productBytes: number;
}

export type Report =
  | { type: "built"; files: Job["files"] }
  | { type: "failed"; output: string; signal: string | null }
  | { type: "too-large" };
