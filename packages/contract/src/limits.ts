const MEGABYTE = 1024 * 1024;

/** Every limit here is stated in docs/api.md. */
export const LIMITS = {
  sourceBytes: MEGABYTE,
  sourceFiles: 200,
  /** A zip as it is sent, or a ready-made `.wasm`. */
  uploadBytes: 8 * MEGABYTE,
  zipEntries: 5000,
  unpackedBytes: 24 * MEGABYTE,
  /** JSON may spend six bytes on one character of a source. */
  submissionBodyBytes: 7 * MEGABYTE,
  /** An arena's options may hold maps. */
  arenaBodyBytes: 2 * MEGABYTE,
  bodyBytes: 64 * 1024,
  buildsInProgressPerUser: 50,
  triesAtOnce: 2,
  triesPerMinute: 20,
  /** A submission that arrived in time may wait this long to be stored, and only then can an arena be final. */
  closingGraceMs: 15_000,
  webhooksPerUser: 10,
  eventStreamsPerClient: 50,
} as const;
