import type { Bot, Leaderboard, Page, Standing } from "@hilltop/contract";
import { columnsOf, makeMarkdown } from "@hilltop/contract/tables";
import { Link } from "react-router";
import { useGet, usePages } from "../api.ts";
import { capitalise, count, formatNumber, formatScore } from "../format.ts";
import { useLanguageName } from "../languages.ts";
import { RecentGame } from "../replay/recent-game.tsx";
import { ROOT } from "../root.ts";
import { useUser } from "../session.ts";
import { Badge } from "../ui/badge.tsx";
import { Card, Table } from "../ui/card.tsx";
import { Copy } from "../ui/copy.tsx";
import { Embed } from "../ui/embed.tsx";
import { useSearch } from "../ui/search.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { About } from "./about.tsx";
import { useGameQuery } from "./game.tsx";
import { useArena } from "./layout.tsx";
import { areTied } from "./ties.ts";

const PROVISIONAL_POLL_MS = 1500;
/** A board of up to this many rows needs no search. */
const FEW_ROWS = 15;

export function LeaderboardsTab() {
  const { arena } = useArena();
  return (
    <>
      <About />
      <Boards />
      {!arena.traits.hasBracket && <RecentGame arena={arena} />}
    </>
  );
}

export function Boards() {
  const { arena, path } = useArena();
  // A provisional rank moves with each match, and no revision announces that.
  const refetchInterval = !arena.settled && PROVISIONAL_POLL_MS;
  const playing = useGet<Page<Bot>>(`${path}/bots?status=playing`, { refetchInterval }).data?.items ?? [];
  const disqualified = useGet<Page<Bot>>(`${path}/bots?status=disqualified`).data?.items ?? [];
  const tiebreak = useGameQuery(arena.game).data?.tiebreak;
  return (
    <>
      {arena.waitingFor && (
        <p className="notice busy" role="status">
          {arena.waitingFor}
        </p>
      )}
      <div className="columns">
        {arena.roles.map((role) => (
          <Board
            key={role}
            role={role}
            playing={playing.filter((bot) => bot.role === role && !!bot.provisional?.rank)}
            disqualified={disqualified.filter((bot) => bot.role === role && bot.rankedVersion === null)}
          />
        ))}
      </div>
      <div className="row">
        <p className="muted small grow fills">
          {arena.traits.hasBracket
            ? "Places follow from the bracket. Bots that have come equally far share one."
            : "Bars are 95% intervals. ≈ marks a bot that is statistically tied with the one above it. Arrows show the moves that the latest revision brought."}
          {tiebreak &&
            arena.traits.ranking === "mean" &&
            ` Equal scores are parted by the tie-break: ${tiebreak.name}, where ${tiebreak.better} is better.`}
        </p>
        <Embed arena={arena} path={path} />
      </div>
    </>
  );
}

function Board({ role, playing, disqualified }: { role: string; playing: Bot[]; disqualified: Bot[] }) {
  const { path, arena } = useArena();
  const boardPath = `${path}/leaderboards/${role}`;
  const { box, query } = useSearch(`Search the ${role}s`, role);
  const board = usePages<Leaderboard>(boardPath + query);
  const isPart = !!query || board.hasNextPage;
  const author = useOwnName();
  const own = useGet<Leaderboard>(`${boardPath}?${new URLSearchParams({ author: author ?? "" })}`, {
    enabled: !!author && board.hasNextPage,
  }).data;
  const tools = board.data && (isPart || board.data.items.length > 0) && (
    <>
      {(!!query || board.data.items.length > FEW_ROWS) && box}
      {isPart ? (
        <a
          className="button"
          href={`${ROOT}/v1${boardPath}?format=markdown`}
          download={`${arena.slug}-${role}.md`}
        >
          Markdown
        </a>
      ) : (
        <Copy text={makeMarkdown(board.data)}>Copy as Markdown</Copy>
      )}
      <a className="button" href={`${ROOT}/v1${boardPath}?format=csv`} download={`${arena.slug}-${role}.csv`}>
        CSV
      </a>
    </>
  );
  return (
    <Card title={`${capitalise(role)}s`} tools={tools}>
      {!query && board.hasNextPage && !!own?.items.length && <OwnRanks {...own} />}
      <Loaded query={board}>
        {(data) => {
          if (query)
            return data.items.length > 0 ? (
              <Standings {...data} playing={[]} />
            ) : (
              <Empty>No ranked {role} has that name.</Empty>
            );
          if (data.items.length + playing.length > 0) return <Standings {...data} playing={playing} />;
          if (arena.traits.hasBracket)
            return (
              <Empty>
                Places will follow from <Link to={`${path}/bracket`}>the bracket</Link>.
              </Empty>
            );
          if (!data.settled) return <Empty>The first matches have yet to finish.</Empty>;
          return (
            <Empty>
              No {role} is ranked yet.
              {arena.traits.hasOpponents && !arena.waitingFor && " A bot needs an opponent."}{" "}
              {arena.you.isOpen && <Link to={`${path}/enter?role=${role}`}>Enter one</Link>}
            </Empty>
          );
        }}
      </Loaded>
      {!!board.data?.references.length && <References {...board.data} />}
      {disqualified.length > 0 && <Disqualified bots={disqualified} />}
    </Card>
  );
}

/** What the boards call the user: their team, or else their name. */
function useOwnName(): string | undefined {
  const [{ arena }, user] = [useArena(), useUser()];
  return arena.you.team ?? user?.name;
}

/** On a long board, one's own bots may be pages down. */
function OwnRanks({ items }: Leaderboard) {
  return (
    <ul className="plain notice good" aria-label="Your bots">
      {items.slice(0, FEW_ROWS).map(({ botId, name, rank }) => (
        <li key={botId}>
          <Link to={`/bots/${botId}`}>{name}</Link> has rank {formatNumber(rank)}
        </li>
      ))}
    </ul>
  );
}

function Disqualified({ bots }: { bots: Bot[] }) {
  return (
    <details open={bots.length <= 3}>
      <summary>Disqualified, and so not on the board</summary>
      <ul className="plain small">
        {bots.map(({ id, name, problem }) => (
          <li key={id}>
            <Link to={`/bots/${id}`}>{name}</Link> <span className="muted">{problem?.message}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}

function References(board: Leaderboard) {
  const { scoreName, showScore } = columnsOf(board);
  return (
    <Table label="Reference bots" columns={["Reference bot", `#${scoreName}`, "#Games"]}>
      {board.references.map(({ botId, name, score, games, faults }) => (
        <tr key={botId}>
          <th scope="row">
            <Link to={`/bots/${botId}`}>{name}</Link>
            {!!faults && <small className="muted"> {count(faults, "game")} with a fault</small>}
          </th>
          <td className="number">{score !== undefined && showScore(score)}</td>
          <td className="number">{games}</td>
        </tr>
      ))}
    </Table>
  );
}

function Standings({ items, better, ranking, playing }: Leaderboard & { playing: Bot[] }) {
  const { scoreName, showScore, showInterval, hasIntervals, others } = columnsOf({ ranking, items });
  const languageName = useLanguageName();
  const ownName = useOwnName();
  const low = Math.min(...items.map(({ ci95 }) => ci95[0]));
  const span = Math.max(...items.map(({ ci95 }) => ci95[1])) - low;
  const at = (value: number): string => `${span === 0 ? 50 : 4 + (92 * (value - low)) / span}%`;
  const rows = items.map((item, index) => ({
    place: item.rank,
    row: (
      <tr key={item.botId} className={item.author === ownName ? "own" : undefined}>
        <td>
          <span className={item.rank === 1 ? "rank first" : "rank"}>{item.rank}</span>
          {hasIntervals && <Movement {...item} />}
        </td>
        <th scope="row">
          <Link to={`/bots/${item.botId}`}>{item.name}</Link>
          <small>
            {item.author} · {languageName(item.language)}
            {others.map(({ name, show }) => show(item) && ` · ${name.toLowerCase()} ${show(item)}`)}
            {!!item.faults && ` · ${count(item.faults, "game")} with a fault`}
          </small>
        </th>
        {hasIntervals && (
          <td>
            <svg
              className="interval"
              role="img"
              aria-label={
                item.measured === false
                  ? "No interval was measured"
                  : `From ${item.ci95.map(showScore).join(" to ")}`
              }
            >
              <line className="axis" x1="0" x2="100%" y1="8" y2="8" />
              {item.measured !== false && <line x1={at(item.ci95[0])} x2={at(item.ci95[1])} y1="8" y2="8" />}
              <circle cx={at(item.score)} cy="8" r="3.5" />
            </svg>
          </td>
        )}
        <td className="number">
          {areTied(item, items[index - 1]) && (
            <abbr title={`Statistically tied with ${items[index - 1]?.name}`}>≈ </abbr>
          )}
          <strong>{showScore(item.score)}</strong>
          {hasIntervals && (
            <small>
              {item.tiebreak === null
                ? showInterval(item) || "no interval"
                : `tie-break ${formatScore(item.tiebreak)}`}
            </small>
          )}
        </td>
      </tr>
    ),
  }));
  for (const bot of playing)
    rows.push({
      place: (bot.provisional?.rank ?? 0) - 0.5,
      row: <ProvisionalRow key={`new ${bot.id}`} {...bot} showScore={showScore} />,
    });
  return (
    <table className="standings">
      <thead>
        <tr>
          <th scope="col">Rank</th>
          <th scope="col">Bot</th>
          {hasIntervals && <th scope="col">{capitalise(better)} is better</th>}
          <th scope="col" className="number">
            {scoreName}
          </th>
        </tr>
      </thead>
      <tbody>{rows.sort((a, b) => a.place - b.place).map(({ row }) => row)}</tbody>
    </table>
  );
}

type Show = (score: number) => string;

function ProvisionalRow({ id, name, author, version, provisional, showScore }: Bot & { showScore: Show }) {
  const { rank, score, matchesDone = 0, matchesTotal = 0, waitingFor } = provisional ?? {};
  return (
    <tr className="provisional">
      <td>
        <span className="rank">{rank}?</span>
      </td>
      <th scope="row">
        <Link to={`/bots/${id}`}>{name}</Link> <Badge>provisional</Badge>
        <small>
          {author} · version {version}
        </small>
      </th>
      <td className="muted small">{waitingFor}</td>
      <td className="number">
        {showScore(score ?? 0)}
        <small>
          {matchesDone} of {count(matchesTotal, "match", "matches")}
        </small>
      </td>
    </tr>
  );
}

function Movement({ rank, previousRank }: Standing) {
  if (previousRank === null) return <span className="movement muted">new</span>;
  const gain = previousRank - rank;
  if (gain === 0) return null;
  return (
    <span
      className={`movement ${gain > 0 ? "up" : "down"}`}
      role="img"
      aria-label={`${gain > 0 ? "up" : "down"} ${Math.abs(gain)}`}
    >
      {gain > 0 ? "▲" : "▼"}
      {Math.abs(gain)}
    </span>
  );
}
