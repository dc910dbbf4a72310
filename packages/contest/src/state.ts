import type { Access, PlaySettings, Seed, Settings } from "@hilltop/contract";
import type { Game } from "@hilltop/games";

export interface ArenaSettings extends Omit<Settings, keyof PlaySettings | `${string}At`> {
  title: string;
  description: string;
  /** The seed and settings that the next tournament will fix. */
  play: PlaySettings;
  opensAt: Date | null;
  freezesAt: Date | null;
  closesAt: Date | null;
}

export interface ArenaState extends ArenaSettings {
  /** The time at which this state was read. Every rule goes by it. */
  now: Date;
  /** The end of the latest extension that anyone has. */
  extendedTo: Date | null;
  isRevealed: boolean;
  /** Since when a bracket's results have waited for the host to reveal them. That is a freeze, which lets revealed rounds through. */
  heldAt: Date | null;
  /** When an idle ladder's next match is due. */
  idleAt: Date | null;
  /** Whether idle play has done no more since the last announcement than to swap bots that are close. */
  isWithinNoise: boolean;
  revision: number;
  /** The latest revision that is no newer than the start of the freeze. */
  revisionAtFreeze: number;
  /** Whether all work is done, and the latest revision shows it. */
  settled: boolean;
  /** While this is set, no revision is made. */
  final: boolean;
  /** What webhooks have heard so far. */
  announcedRevision: number;
  isClosingAnnounced: boolean;
  isFinalAnnounced: boolean;
}

export interface TournamentState {
  id: string;
  phase: "live" | "rerun" | "retired" | "cancelled";
  play: PlaySettings;
  rulesVersion: number;
  /** That of the counted clock. */
  pricesVersion: number;
  /** The arena's seed when this rerun began. Going live replaces that, unless the host has changed it since. */
  previousSeed: Seed | null;
  /** Versions after this one joined the rerun late, and don't hold it back until they are ranked. */
  lastVersionId: number;
  /** Whether it was played for the final results of the present closing, or has given them. */
  isFinalRun: boolean;
  /** Whether everyone has seen it as final, and so has seen its seed. */
  wasFinal: boolean;
  /** Set once its seed is public and the arena is open again. Later versions take no part in it. */
  sealedAtVersion: number | null;
  matchesBooked: number;
  /** Null until one is drawn. It counts the rounds that are finished, and those of them that everyone has been told. */
  bracket: { played: number; revealed: number; isOver: boolean } | null;
}

export interface TeamState {
  id: string;
  name: string;
  /** Its extension. */
  closesAt: Date | null;
  /** What the class list calls it, which a new name doesn't change. */
  listedAs: string | null;
}

/** What the class list last said of someone. */
export interface Listing {
  name: string;
  /** Left out if no list had teams. */
  team?: string | null;
  login: string | null;
  /** The columns that identify them, and the field that each was taken for. */
  cells: { heading: string; field: string | null; text: string }[];
  /** Whether a list has come without them since they were removed. */
  isAbsent?: boolean;
}

export interface MemberState {
  userId: string;
  name: string;
  /** Null for someone who has been removed. The rest is kept, so that adding them again undoes that. */
  access: Access | null;
  teamId: string | null;
  /** An extension that they got while they had no team. */
  closesAt: Date | null;
  studentId: string | null;
  email: string | null;
  /** Whether this arena's class list made the account. */
  isFromList: boolean;
  listed: Listing | null;
}

export interface BotState {
  id: string;
  name: string;
  role: string;
  /** Its maker. */
  ownerId: string;
  /** The team that it was made in, and so belongs to for good. */
  madeInTeamId: string | null;
  /** The team that has it now: the one that it was made in, or else its maker's. */
  teamId: string | null;
  isReference: boolean;
  /** Whether it has a version that wasn't rejected. */
  isEntered: boolean;
  isErased: boolean;
  withdrawnAt: Date | null;
  banReason: string | null;
  /** Its rank in the arena that it was carried over from. */
  earlierRank: number | null;
}

/** Of the teams, members and bots it has those that the event's `Scope` asks for. */
export interface ContestState {
  arena: ArenaState;
  /** Version ids rise with time. */
  newestVersionId: number;
  tournaments: TournamentState[];
  teams: TeamState[];
  members: MemberState[];
  bots: BotState[];
  /** The arenas that its bots were carried over from, if the scope is whole. */
  origins: Pick<ArenaSettings, "title" | "visibility" | "publicSources">[];
}

/** What an event needs to know of people and bots. An arena may have 10,000 bots, so most events read only a few. */
export interface Scope {
  isWhole?: boolean;
  /** This member, with their team. */
  userId?: string | undefined;
  /** The bots that this user shares. */
  botsOf?: string | undefined;
  botId?: string | undefined;
  /** The bots that count toward the same quota as this one. */
  siblingsOf?: string | undefined;
  /** The bots of this name, in any letter case. */
  name?: string | undefined;
}

/** Work that follows from a decision, and is done in its transaction. */
export type Task =
  | { kind: "revise" }
  | { kind: "unbook"; botId: string; breaksRounds: boolean }
  | { kind: "drop-work"; tournamentId: string }
  | { kind: "relabel"; botIds: string[]; revisions: number[] }
  | { kind: "copy-version"; botId: string; from: { botId: string; version: number } }
  | { kind: "announce"; type: "arena.closed" | "arena.final"; revision: number }
  | { kind: "announce-round"; round: number }
  | { kind: "announce-champion" }
  | { kind: "announce-ranks"; since: number };

export interface Decision extends ContestState {
  tasks: Task[];
}

/** What the rules take from outside. */
export interface Means {
  /** Undefined where this process doesn't have the arena's game. */
  game: Game | undefined;
  /** A new id, which nobody can guess. */
  drawId(): string;
  /** How long the event's request has waited for us. That time never makes it late. */
  waitedMs?: number;
}
