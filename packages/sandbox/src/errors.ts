/** A fault of ours or of the machine, never of a bot. The work may be tried again. */
export class SandboxError extends Error {
  override name = "SandboxError";
}

/** A bot's process failed by itself after the bot had begun to run. Whose fault that is, only a second run can tell. */
export class Crash extends SandboxError {}

export function asSandboxError(cause: unknown): never {
  throw cause instanceof SandboxError ? cause : new SandboxError(`The sandbox failed: ${cause}`, { cause });
}
