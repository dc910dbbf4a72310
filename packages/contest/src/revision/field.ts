// Who takes part in an arena's tournaments. These rules hold in every format.
import { advance, advanceRerun, drawOf, type Plan, type Standings } from "@hilltop/formats";
import { type Game, termsOf } from "@hilltop/games";
import type { UnfinishedMatch } from "@hilltop/ranking";
import { isBracket } from "../brackets.ts";
import type { ContestEvent } from "../decide.ts";
import { type Calendar, hasClosed, isOver, liveOf, rerunOf } from "../phases.ts";
import type { TournamentState } from "../state.ts";
import { type Competitor, ledgerOf, type Records, type StoredFault } from "./records.ts";

/** What a revision works with. */
export interface Desk<Own extends Competitor> {
  game: Game;
  records: Records<Own>;
  /** Decides an event, stores the outcome, and gives the state after it. */
  apply(event: ContestEvent): Promise<Calendar>;
}

export interface Step<Own = Competitor> {
  game: Game;
  live: TournamentState;
  contenders: readonly Own[];
  standings: Standings<StoredFault> & Pick<Plan, "gatherMs">;
  unfinished: readonly UnfinishedMatch[];
  /** Competitors that the live tournament can't take, because its seed is public. */
  shutOut: readonly Own[];
  ledger: ReturnType<typeof ledgerOf>;
  /** The rerun that is under way, if there is one. A bracket's isn't until it is drawn. */
  rerun: TournamentState | undefined;
}

const idsOf = (competitors: readonly Competitor[]): number[] => competitors.map(({ id }) => id);

/** Takes a step of the rerun, if there is one, and of the tournament that is live after that. */
export async function stepTournaments<Own extends Competitor>(
  desk: Desk<Own>,
  state: Calendar,
): Promise<Step<Own>> {
  const { game, records } = desk;
  let all = await dropOutdated(records, liveOf(state), await records.competitors());
  const dropErased = async (erased: readonly Own[], breaksRounds: boolean): Promise<void> => {
    const botIds = new Set(erased.map(({ botId }) => botId));
    for (const botId of botIds) await desk.apply({ kind: "dropErased", botId });
    await records.unbook(idsOf(all.filter(({ botId }) => botIds.has(botId))), breaksRounds);
    all = all.filter(({ botId }) => !botIds.has(botId));
  };

  const rerun = rerunOf(state);
  // Later arrivals don't hold a rerun back until they are ranked.
  const needed = all.filter(
    ({ id, status, isErased }) => !isErased && (id <= (rerun?.lastVersionId ?? 0) || status === "ranked"),
  );
  const rerunLedger =
    rerun &&
    ledgerOf(
      records,
      game,
      rerun,
      isBracket(game, rerun) ? await seededBy(desk, liveOf(state), all) : all,
      isOver(state.arena),
    );
  const isPromoted =
    rerunLedger &&
    (await advanceRerun(termsOf(game, rerun.play).format, rerunLedger, new Set(idsOf(needed))));
  const isUnderWay =
    rerunLedger && !isPromoted && (!isBracket(game, rerun) || (await drawOf(await rerunLedger.read())));
  if (isPromoted) state = await desk.apply({ kind: "promote" });
  // Erasing is no way to withdraw after closing. There, a bot stays for as long as nothing more is asked of it.
  const mayStay = hasClosed(state.arena) && !isPromoted;
  await dropErased(
    all.filter(({ isErased }) => isErased && !mayStay),
    false,
  );

  for (const live = liveOf(state); ; ) {
    const isIn = ({ id }: Own): boolean => id <= (live.sealedAtVersion ?? Infinity);
    const contenders = all.filter(isIn);
    const ledger = ledgerOf(records, game, live, contenders, isOver(state.arena));
    const standings = await advance(termsOf(game, live.play).format, ledger);
    const { unfinished } = await ledger.read();
    const step = {
      game,
      live,
      contenders,
      standings,
      unfinished,
      ledger,
      rerun: isUnderWay ? rerun : undefined,
      shutOut: all.filter((each) => !isIn(each)),
    };
    const missed = all.filter(
      ({ id, canPlay }) => !canPlay && unfinished.some(({ versionIds }) => versionIds.includes(id)),
    );
    const broken = missed.length > 0 ? [] : await rejectBrokenSuccessors(records, step);
    if (missed.length + broken.length === 0) return step;
    await dropErased(missed, true);
    all = all.filter(({ id }) => !broken.includes(id));
  }
}

/** A bracket that takes another tournament's place is seeded by that one's board, or as that one was drawn. */
async function seededBy<Own extends Competitor>(
  { game, records }: Desk<Own>,
  live: TournamentState,
  all: Own[],
): Promise<Own[]> {
  const ranks = new Map<string | undefined, number>();
  if (isBracket(game, live)) {
    const botIds = new Map(all.map(({ id, botId }) => [id, botId]));
    for (const [seed, id] of (await records.bracket())?.seeds.entries() ?? [])
      ranks.set(botIds.get(id), seed + 1);
  } else
    for (const { botId, rank } of (await records.board(game.roles[0]?.id as string)).items)
      ranks.set(botId, rank);
  return ranks.size > 0 ? all.map((each) => ({ ...each, earlierRank: ranks.get(each.botId) ?? null })) : all;
}

/**
 * Of a bot's versions, only a few stay in play, so that its owner can't keep a crowd of opponents: the ranked one, the newest, the
 * newest that isn't disqualified, and the one in the latest round, which counts however soon another has followed it.
 */
async function dropOutdated<Own extends Competitor>(
  records: Records<Own>,
  live: TournamentState,
  all: Own[],
): Promise<Own[]> {
  const newestOf = (versions: Own[]) => new Map(versions.map(({ botId, id }) => [botId, id])).values();
  const newest = new Set([
    ...newestOf(all),
    ...newestOf(all.filter(({ status }) => status !== "disqualified")),
  ]);
  const older = all.filter(({ id, status }) => !newest.has(id) && status !== "ranked");
  if (older.length === 0) return all;
  const inRound = (await (await records.history(live, all)).rounds()).at(-1)?.versionIds;
  const outdated = older.filter(({ id }) => !inRound?.includes(id));
  await records.saveVerdicts(
    outdated.map(({ id, faults }) => ({ id, faults, status: "replaced", problem: null, provisional: null })),
  );
  await records.unbook(idsOf(outdated));
  return all.filter((each) => !outdated.includes(each));
}

/**
 * A trial keeps a broken version from replacing a ranked one. In a game without trials, its matches do: a version that
 * had a fault in all of its games is rejected. Returns those versions.
 */
async function rejectBrokenSuccessors<Own extends Competitor>(
  records: Records<Own>,
  { game, live, contenders, standings: { replaced, figures } }: Step<Own>,
): Promise<number[]> {
  const { hasOpponents, hasBracket } = termsOf(game, live.play).format.traits;
  if (!hasOpponents || hasBracket || game.houseBots.some(({ trial }) => trial)) return [];
  const losingPlace = new Set(contenders.flatMap(({ id, botId }) => (replaced.has(id) ? botId : [])));
  const broken = contenders.filter(({ id, botId }) => {
    const own = figures.get(id);
    return losingPlace.has(botId) && own && own.faults === own.games;
  });
  const problems = await records.firstFaults(live.id, contenders, idsOf(broken));
  await records.saveVerdicts(
    broken.map(({ id, faults }) => ({
      id,
      faults,
      status: "rejected",
      problem: problems.get(id) ?? null,
      provisional: null,
    })),
  );
  await records.unbook(idsOf(broken));
  return idsOf(broken);
}
