/** All that code in the isolate can ask of its runner. Bots never get hold of these functions. */
export interface Host {
  /** The CPU time that the bot has used in this game. */
  cpuMs(): number;
  /** Returns whether the log has room for more. */
  log(text: string): boolean;
  answer(text: string): void;
  fail(message: string, stack: string): void;
}
