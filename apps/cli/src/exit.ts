export const EXIT = { failure: 1, usage: 2, botProblem: 3 } as const;

/** The command line itself is wrong, so trying it again can't help. */
export class UsageError extends Error {
  override name = "UsageError";
}
