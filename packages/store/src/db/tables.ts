import type {
  ArenaState,
  BotState,
  Bracket,
  Counted,
  MemberState,
  TeamState,
  TournamentState,
  VersionState,
} from "@hilltop/contest";
import type {
  Attempt,
  ChallengeScore,
  EventType,
  HandState,
  LanguageId,
  Problem,
  Provisional,
  ReferenceStanding,
  Standing,
  WebhookFormat,
} from "@hilltop/contract";
import type { GameOutline } from "@hilltop/games";
import type { Tally } from "@hilltop/ranking";
import type { LanguageReport, RuntimeId } from "@hilltop/sandbox";
import type { ColumnType, Generated } from "kysely";

/** Written as JSON text, because `pg` would turn an array into a Postgres array. */
type JsonColumn<Value> = ColumnType<
  Value,
  null extends Value ? string | null | undefined : string,
  string | null
>;

/** A row that the contest's rules decide on. `saveContest` writes these. */
type OfArena<State> = State & { arenaId: number; createdAt: Date };

export const TASK_KINDS = ["build", "match", "revise", "deliver", "try", "hand", "challenge"] as const;
export type TaskKind = (typeof TASK_KINDS)[number];

/** The columns of `migrations/`, in camel case. */
export interface Tables {
  installation: {
    isReachable: boolean;
    id: string;
    demoConsidered: boolean;
    name: string;
    description: string;
  };
  users: {
    id: Generated<string>;
    name: string;
    nameKey: string;
    kind: Generated<"entrant" | "admin" | "house">;
    passwordHash: string | null;
    suspensionReason: string | null;
    isErased: Generated<boolean>;
    slowUntil: Date | null;
    createdAt: Generated<Date>;
  };
  credentials: {
    id: Generated<string>;
    userId: string;
    kind: "token" | "session" | "link";
    name: string;
    secretHash: Buffer;
    scope: "submit" | null;
    parentId: string | null;
    expiresAt: Date | null;
    createdAt: Generated<Date>;
  };
  identities: { issuer: string; subject: string; userId: string };
  guesses: { nameHash: Buffer; networkHash: Buffer; createdAt: Generated<Date> };
  teams: OfArena<TeamState>;
  members: OfArena<Omit<MemberState, "name">>;
  staffActions: {
    id: Generated<number>;
    arenaId: number;
    userId: string;
    action: string;
    aboutUserId: string | null;
    aboutBotId: string | null;
    details: JsonColumn<unknown>;
    createdAt: Generated<Date>;
  };
  invites: {
    id: Generated<string>;
    codeHash: Buffer;
    note: string | null;
    usedBy: string | null;
    createdAt: Generated<Date>;
  };
  arenas: Omit<ArenaState, "now" | "revisionAtFreeze"> & {
    id: number;
    slug: string;
    game: string;
    outline: GameOutline;
    originIds: number[];
    waitingFor: string | null;
    edition: number;
    pauseMs: number;
    createdAt: Date;
  };
  tournaments: OfArena<TournamentState> & { gatheringSince: Date | null; matchesToCome: number };
  programs: {
    id: Generated<number>;
    language: LanguageId;
    entry: string;
    style: "function" | "program" | "calls" | null;
    artefact: Buffer | null;
    ownerId: string | null;
    sourceBytes: number;
    wantedRuntime: Generated<RuntimeId | "auto">;
    wantedStyle: Generated<"auto" | "function" | "program">;
    runtime: RuntimeId | null;
    runtimeReason: string | null;
    needs: string[] | null;
  };
  programFiles: { programId: number; path: string; content: Buffer };
  bots: OfArena<Omit<BotState, "isEntered">> & { description: string | null; lastVersion: number };
  versions: {
    id: Generated<number>;
    botId: string;
    number: number;
    programId: number;
    note: string | null;
    status: Generated<VersionState["status"]>;
    judgedAt: ColumnType<never, never, Date>;
    isProblemAnnounced: Generated<boolean>;
    jobCost: Generated<number>;
    faults: Generated<number>;
    provisional: JsonColumn<Provisional | null>;
    problem: JsonColumn<Problem | null>;
    createdAt: Generated<Date>;
  };
  matches: {
    id: Generated<string>;
    serial: Generated<number>;
    arenaId: number;
    tournamentId: string | null;
    versionIds: number[];
    number: Generated<number>;
    round: Generated<number>;
    stage: Generated<number>;
    isIdle: Generated<boolean>;
    challengeId: string | null;
    entrants: number | null;
    games: Generated<number>;
    unscored: Generated<number[]>;
    finishedAt: Date | null;
  };
  rounds: { tournamentId: string; number: number; versionIds: number[]; matches: number };
  seats: {
    matchId: string;
    seat: number;
    tournamentId: string | null;
    versionId: number | null;
    ownerId: string | null;
    name: string;
    role: string;
    mean: number;
    scores: number[];
    ranks: number[];
    tiebreaks: number[] | null;
    teams: (string | number | null)[] | null;
    faults: number;
    isCertain: Generated<boolean>;
    faultyGames: Generated<number[]>;
    forfeits: number;
    firstFault: JsonColumn<Problem | null>;
    problem: JsonColumn<Problem | null>;
  };
  bookedVersions: { tournamentId: string; versionId: number };
  matchParts: { matchId: string; firstGame: number; content: Buffer };
  replays: {
    id: Generated<number>;
    matchId: string;
    games: number[];
    format: number;
    notable: boolean;
    content: Buffer;
  };
  tallies: { tournamentId: string; versionId: number; sums: JsonColumn<Tally> };
  revisions: {
    arenaId: number;
    number: number;
    tournamentId: string;
    counted: JsonColumn<Counted[]>;
    bracket: JsonColumn<Bracket | null>;
    isIdle: Generated<boolean>;
    isPruned: Generated<boolean>;
    settled: Generated<boolean>;
    final: Generated<boolean>;
    createdAt: Generated<Date>;
  };
  leaderboards: {
    arenaId: number;
    revision: number;
    role: string;
    items: JsonColumn<Standing[]>;
    referenceItems: JsonColumn<ReferenceStanding[]>;
  };
  rankChanges: {
    botId: string;
    revision: number;
    rank: number | null;
    score: number | null;
    createdAt: Generated<Date>;
  };
  webhooks: {
    allProblems: boolean;
    id: Generated<string>;
    arenaId: number;
    ownerId: string;
    botId: string | null;
    top: number | null;
    format: WebhookFormat;
    events: EventType[];
    siteUrl: string;
    url: string;
    secret: string;
    disabledReason: string | null;
    deliveredAt: Date | null;
    createdAt: Generated<Date>;
  };
  events: { id: Generated<string>; payload: string };
  deliveries: {
    id: Generated<string>;
    serial: Generated<number>;
    webhookId: string;
    eventId: string;
    status: Generated<"pending" | "delivered" | "failed">;
    streak: Generated<number>;
    attempts: ColumnType<Attempt[], never, string>;
    createdAt: Generated<Date>;
  };
  tasks: {
    id: Generated<number>;
    kind: TaskKind;
    arenaId: number;
    userId: string | null;
    versionId: number | null;
    matchId: string | null;
    deliveryId: string | null;
    tryId: string | null;
    handGameId: string | null;
    challengeId: string | null;
    firstGame: number | null;
    lastGame: number | null;
    languages: Generated<LanguageId[]>;
    priority: number;
    cost: Generated<number>;
    dueAt: Generated<Date>;
    sentTo: string | null;
    sentAt: Date | null;
    lentUntil: Date | null;
    sends: Generated<number>;
    running: Generated<boolean>;
    starts: Generated<number>;
    alone: Generated<boolean>;
    memoryMb: Generated<number>;
    failures: Generated<number>;
    lastError: string | null;
    blocked: Generated<boolean>;
    createdAt: Generated<Date>;
  };
  tries: {
    id: Generated<string>;
    arenaId: number;
    ownerId: string;
    programId: number;
    role: string;
    games: number;
    seed: string;
    opponentVersionId: number | null;
    opponentHouseBot: string | null;
    faults: Generated<number>;
    stopped: Generated<boolean>;
    status: Generated<"running" | "finished" | "failed">;
    problem: JsonColumn<Problem | null>;
    matchId: string | null;
    createdAt: Generated<Date>;
  };
  challenges: {
    id: Generated<string>;
    arenaId: number;
    userId: string;
    versionIds: number[];
    seed: string;
    score: JsonColumn<ChallengeScore | null>;
    finishedAt: Date | null;
    createdAt: Generated<Date>;
  };
  handGames: {
    id: Generated<string>;
    arenaId: number;
    ownerId: string;
    role: string;
    opponentVersionId: number | null;
    opponentHouseBot: string | null;
    state: JsonColumn<HandState | null>;
    turn: Generated<number>;
    answer: string | null;
    ending: "finished" | "idle" | "left" | "failed" | null;
    seenAt: Generated<Date>;
    createdAt: Generated<Date>;
  };
  workers: {
    queueFailure: string | null;
    id: string;
    name: string;
    slots: number;
    jailed: boolean;
    languages: JsonColumn<LanguageReport[]>;
    games: string[];
    kind: string;
    startedAt: Generated<Date>;
    seenAt: Generated<Date>;
  };
  idempotencyKeys: {
    userId: string;
    route: string;
    key: string;
    bodyHash: Buffer;
    response: JsonColumn<unknown>;
    createdAt: Generated<Date>;
  };
}
