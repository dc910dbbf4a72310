import { isDeepStrictEqual } from "node:util";
import type { Standing } from "@hilltop/contract";
import { bookNext, finishedRounds } from "@hilltop/formats";
import { boardOrderOf, type Game, termsOf } from "@hilltop/games";
import { rank, rankChanges } from "@hilltop/ranking";
import { type BracketNews, isBracket } from "../brackets.ts";
import { type Calendar, liveOf } from "../phases.ts";
import type { TournamentState } from "../state.ts";
import { type Desk, type Step, stepTournaments } from "./field.ts";
import { bookIdle, isWithinNoise, trimIdle } from "./idle.ts";
import { type Board, type Competitor, ledgerOf, type Records, type Revision } from "./records.ts";
import { verdictsOf } from "./verdicts.ts";

export interface Revised {
  /** When to revise again, if that must not wait for the next result. */
  againInMs: number | undefined;
  /** When an idle ladder's next match is due. */
  idleInMs: number | undefined;
  /** A sentence, while nothing can be played until more bots come. */
  waitingFor: string | null;
  rows: number;
}

/** Books what an arena owes, and brings its statuses and leaderboards up to date with its results. A final arena is left alone. */
export async function revise<Own extends Competitor>(
  desk: Desk<Own>,
  state: Calendar,
): Promise<Revised | null> {
  const [{ game, records }, { arena }] = [desk, state];
  if (arena.final) return null;
  await trimIdle(desk, state);
  const step = await stepTournaments(desk, state);
  const { replaced, gatherMs, counted, bracket = null, waitingFor = null } = step.standings;
  await records.saveVerdicts(await verdictsOf(records, step));
  await records.unbook([...replaced]);

  const boards: Revision["boards"] = [];
  // Everything but idle play unsettles an arena before it asks for a revision.
  const isIdle = arena.settled && !!arena.idleAt;
  let isNoise = isIdle && arena.idleGamesPerHour > 0;
  let isNews =
    step.live.id !== liveOf(state).id ||
    !isDeepStrictEqual(counted, await records.counted()) ||
    (!!bracket && !isDeepStrictEqual(bracket, await records.bracket()));
  for (const { id: role } of game.roles) {
    const before = await records.board(role);
    const board = boardOf(step, role, before.items);
    isNews ||= !isDeepStrictEqual(figuresOn(before), figuresOn(board));
    isNoise &&= isWithinNoise((await records.board(role, arena.announcedRevision)).items, board.items);
    boards.push({ role, ...board, changes: rankChanges(before.items, board.items) });
  }
  if (isNews) await records.publish({ tournamentId: step.live.id, boards, counted, bracket, isIdle });

  // With the replaced versions' matches dropped, there may be more to book, or a rerun may be complete.
  const againInMs = replaced.size > 0 ? 0 : gatherMs;
  const settled = !step.rerun && againInMs === undefined && !(await records.hasWork());
  const idleAt = await bookIdle(step, arena, settled);
  const flags = {
    revision: arena.revision + Number(isNews),
    settled,
    idleAt,
    isWithinNoise: isNoise && !!idleAt,
  };
  await desk.apply({ kind: "revised", flags, brackets: bracketNewsOf(step) });
  const rows = boards.reduce((total, { items }) => total + items.length, 0);
  // While idle matches wait, it is their results that bring the next revision.
  const idleInMs = idleAt && settled && step.unfinished.length === 0 ? +idleAt - +arena.now : undefined;
  return { againInMs, idleInMs, waitingFor, rows };
}

function bracketNewsOf({ game, live, rerun, standings: { bracket } }: Step): BracketNews[] {
  return [
    bracket ? { tournamentId: live.id, played: finishedRounds(bracket).length, isOver: bracket.isOver } : [],
    // None of a rerun's rounds can be shown before it is live.
    rerun && isBracket(game, rerun) ? { tournamentId: rerun.id, played: 0, isOver: false } : [],
  ].flat();
}

/** All that a board says but for its order and its movements, which a renamed bot or the next revision would change. */
const figuresOn = ({ items, references }: Board) =>
  new Map([...items, ...references].map((row) => [row.botId, { ...row, previousRank: null }]));

function boardOf(
  { game, live, contenders, standings }: Step,
  role: string,
  before: readonly Standing[],
): Board {
  const order = boardOrderOf(game, role, live.play);
  const previousRanks = new Map(before.map(({ botId, rank }) => [botId, rank]));
  const rows = contenders
    .filter((version) => version.role === role && !standings.replaced.has(version.id))
    .map(({ id, botId, name, author, language, version, isReference }) => {
      const own = standings.figures.get(id);
      const figures = own && { ...own, tiebreak: order.tiebreak ? own.tiebreak : null };
      return { names: { botId, name, author, language, version }, figures, isReference };
    });

  const ranked = rows.flatMap(({ names, figures, isReference }) =>
    figures && !isReference ? { ...names, ...figures } : [],
  );
  const items = rank(ranked, order).map(({ rank, ...row }) => ({
    rank,
    previousRank: previousRanks.get(row.botId) ?? null,
    ...row,
  }));
  const references = [
    ...Map.groupBy(
      rows.filter(({ isReference }) => isReference),
      ({ names }) => names.botId,
    ).values(),
  ]
    .flatMap((versions) => versions.find(({ figures }) => figures) ?? versions.at(-1) ?? [])
    .map(({ names, figures }) => ({ ...names, games: 0, ...figures }))
    .sort((a, b) => a.name.localeCompare(b.name, "en"));
  return { items, references };
}

/** Books the first part of a new rerun. The next revision would too, but its progress should be right from the first answer. */
export async function bookRerun<Own extends Competitor>(
  records: Records<Own>,
  game: Game,
  rerun: TournamentState,
) {
  await bookNext(
    termsOf(game, rerun.play).format,
    ledgerOf(records, game, rerun, await records.competitors()),
  );
}
