const MEGABYTE = 1024 * 1024;

/** Every limit here is stated in docs/api.md. */
export const LIMITS = {
  sourceFiles: 2000,
  /** Those that are dropped count too, such as a repository's history. */
  archiveEntries: 20_000,
  mostSourceMb: 64,
  /** An arena's options may hold maps. */
  arenaBodyBytes: 2 * MEGABYTE,
  bodyBytes: 64 * 1024,
  buildsInProgressPerUser: 50,
  challengesAtOnce: 2,
  challengesPerHour: 20,
  /** A user's newest in each arena. */
  challengesKept: 50,
  /** In each order of seats, unless a match has fewer. */
  challengeGames: 3,
  handGamesPerMinute: 6,
  handIdleMs: 5 * 60_000,
  /** All that the bots of a game by hand may use. */
  handBudgetMs: 60_000,
  triesAtOnce: 2,
  triesPerMinute: 20,
  /** A submission that arrived in time may wait this long to be stored, and only then can an arena be final. */
  closingGraceMs: 15_000,
  rosterBytes: MEGABYTE,
  rosterRows: 2000,
  tokensPerUser: 20,
  /** Wrong passwords for one name within `guessingMs`, from one network and from all. */
  guessesPerNetwork: 10,
  guessesPerName: 100,
  guessingMs: 15 * 60_000,
  webhooksPerUser: 10,
  eventStreamsPerClient: 50,
} as const;

export type UploadLimits = ReturnType<typeof uploadLimits>;

/** The limits that follow an arena's `sourceMb`, in bytes. */
export function uploadLimits(sourceMb = 1) {
  return {
    sourceMb,
    sourceBytes: sourceMb * MEGABYTE,
    /** An archive as it is sent, or a ready-made binary. */
    uploadBytes: (sourceMb + 7) * MEGABYTE,
    unpackedBytes: (sourceMb + 23) * MEGABYTE,
    /** JSON may spend six bytes on one character of a source, and a third more on a binary. */
    jsonBytes: (2 * sourceMb + 5) * MEGABYTE,
    /** A user's room grows by a few such uploads and their builds. */
    extraStorageMb: 8 * (sourceMb - 1),
  };
}
