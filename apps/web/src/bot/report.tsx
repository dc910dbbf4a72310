// Why a bot loses: its worst games, its hardest opponents, and what its latest change did against each.
import type { Arena, Bot, Match, Page, Report } from "@hilltop/contract";
import { useState } from "react";
import { Link } from "react-router";
import { useGet, usePages } from "../api.ts";
import { useGameQuery } from "../arena/game.tsx";
import { MatchList } from "../arena/matches.tsx";
import { FEW_SEATS, formatNumber, formatScore, listOf } from "../format.ts";
import { Badge } from "../ui/badge.tsx";
import { Card, Table } from "../ui/card.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { rightsOver } from "./rights.ts";

export function ReportCards({ bot, arena }: { bot: Bot; arena: Arena }) {
  const version = bot.rankedVersion ?? bot.version;
  return (
    <Loaded query={useGet<Report>(`/bots/${bot.id}/versions/${version}/report`)}>
      {(report) => (
        <div className="columns">
          {report.opponents.length > 0 && <Opponents bot={bot} arena={arena} report={report} />}
          {report.worstGames.length > 0 && <WorstGames {...report} />}
        </div>
      )}
    </Loaded>
  );
}

function WorstGames({ version, worstGames }: Report) {
  return (
    <Card title={`Worst games of version ${version}`}>
      <ol className="matches">
        {worstGames.map(({ matchId, number, score, hasFault, opponents }) => (
          <li key={`${matchId} ${number}`}>
            <Link to={`/matches/${matchId}/games/${number}`}>
              Game {number}
              {opponents.length > 0 &&
                ` against ${opponents.length > FEW_SEATS ? `${opponents.length} others` : listOf(opponents)}`}
            </Link>
            <span className="number">
              {hasFault && <Badge>fault</Badge>} {formatNumber(score)}
            </span>
          </li>
        ))}
      </ol>
    </Card>
  );
}

function Opponents({ bot, arena, report }: { bot: Bot; arena: Arena; report: Report }) {
  const { version, previousVersion, opponents } = report;
  const sign = useGameQuery(arena.game).data?.better[bot.role] === "lower" ? -1 : 1;
  const { mayAddVersion } = rightsOver(bot, arena);
  const isCrowd = opponents.some(({ outranked }) => outranked !== null);
  const scoresDiffer = new Set(opponents.map(({ score }) => score)).size > 1;
  const columns = [
    "Opponent",
    ...(isCrowd ? ["#Ahead of it in"] : []),
    ...(isCrowd && !scoresDiffer ? [] : [`#Version ${version}`]),
    ...(previousVersion ? [`#Since version ${previousVersion}`] : []),
    ...(mayAddVersion ? ["#Editor"] : []),
  ];
  return (
    <Card title="Opponents, the hardest first">
      <Table label="Mean scores by opponent" columns={columns} isShort>
        {opponents.map(({ botId, name, matchId, score, outranked, previousScore }) => (
          <tr key={botId}>
            <th scope="row" className="breaks">
              <Link to={`/matches/${matchId}`}>{name}</Link>
            </th>
            {isCrowd && (
              <td className="number">{outranked !== null && `${Math.round(100 * outranked)}% of games`}</td>
            )}
            {(!isCrowd || scoresDiffer) && <td className="number">{formatScore(score)}</td>}
            {previousVersion && (
              <td className="number">
                {previousScore !== null && <Change by={score - previousScore} sign={sign} />}
              </td>
            )}
            {mayAddVersion && (
              <td className="number">
                <Link
                  to={`/arenas/${bot.arena}/enter?bot=${bot.id}&opponent=${botId}`}
                  aria-label={`Try against ${name}`}
                >
                  Try
                </Link>
              </td>
            )}
          </tr>
        ))}
      </Table>
    </Card>
  );
}

/** `sign` is −1 where a lower score is better. */
function Change({ by, sign }: { by: number; sign: number }) {
  if (Math.abs(by) < 0.005) return <span className="muted">the same</span>;
  const isBetter = sign * by > 0;
  return (
    <span className={isBetter ? "up" : "down"}>
      {by > 0 ? "+" : "−"}
      {formatScore(Math.abs(by))}, {isBetter ? "better" : "worse"}
    </span>
  );
}

export function Matches({ bot }: { bot: Bot }) {
  const [showsAll, showAll] = useState(false);
  const matches = usePages<Page<Match>>(`/arenas/${bot.arena}/matches?bot=${bot.id}&order=newest`);
  const tools = matches.data?.items.some(({ counts }) => !counts) && (
    <label className="tick">
      <input type="checkbox" checked={showsAll} onChange={({ target }) => showAll(target.checked)} /> Also
      those that don't count
    </label>
  );
  return (
    <Card title="Matches" tools={tools}>
      <Loaded query={matches}>
        {({ items }) => {
          const shown = items.filter(({ counts }) => counts || showsAll);
          return shown.length > 0 ? (
            <MatchList matches={shown} isShort />
          ) : (
            <Empty>None of its matches counts just now.</Empty>
          );
        }}
      </Loaded>
    </Card>
  );
}
