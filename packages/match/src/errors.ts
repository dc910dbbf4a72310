/** The game's own code threw, or gave an outcome that makes no sense. Never a bot's fault. */
export class RefereeError extends Error {
  override name = "RefereeError";
}
