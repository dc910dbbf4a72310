/** Thrown by what can't run on this machine. The message says what it needs. */
export class Skipped extends Error {}
