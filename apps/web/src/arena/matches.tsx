import type { Grid, Match, Page } from "@hilltop/contract";
import type { CSSProperties } from "react";
import { Link } from "react-router";
import { useGet, usePages } from "../api.ts";
import { count, formatScore, pageOfMatch, scoresOf, scoresToShow, titleOf } from "../format.ts";
import { dotOf } from "../replay/colours.ts";
import { Card, Scroll } from "../ui/card.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useArena } from "./layout.tsx";

const NONE = <Empty>No match counts yet.</Empty>;

export function MatchesTab() {
  return useArena().arena.traits.hasGrid ? <HeadToHead /> : <LatestMatches />;
}

function LatestMatches() {
  const matches = usePages<Page<Match>>(`${useArena().path}/matches?order=newest`);
  return (
    <Card title="Latest matches">
      <Loaded query={matches}>
        {({ items }) => (items.length > 0 ? <MatchList matches={items} /> : NONE)}
      </Loaded>
    </Card>
  );
}

function HeadToHead() {
  const grid = useGet<Grid>(`${useArena().path}/grid`);
  return (
    <Card title="Head to head">
      <Loaded query={grid}>{(data) => (data.cells.length > 0 ? <HeatMap {...data} /> : NONE)}</Loaded>
    </Card>
  );
}

function HeatMap({ rows, columns, cells, better, isCut }: Grid) {
  const scores = cells.flatMap(({ matches }) => matches.map(({ score }) => score));
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  const byPlace = new Map(cells.map((cell) => [`${cell.row} ${cell.column}`, cell]));
  const shade = (score: number): CSSProperties => {
    const share = high === low ? 0.5 : (score - low) / (high - low);
    const lead = (better === "higher" ? 2 : -2) * (share - 0.5);
    return {
      background: `color-mix(in oklab, var(--seat${lead > 0 ? 0 : 1}) ${50 * Math.abs(lead)}%, var(--sunken))`,
    };
  };
  return (
    <>
      <p className="muted">
        Mean scores of the{" "}
        <span className="dot" style={dotOf("seat0")}>
          {rows[0]?.role}s in the rows
        </span>{" "}
        against the{" "}
        <span className="dot" style={dotOf("seat1")}>
          {columns[0]?.role}s in the columns
        </span>
        , in the colour of the side that does well. Each figure opens its match.
        {cells.some(({ matches }) => matches.length > 1) &&
          " In the upper one the row has the first seat, and in the lower the second."}
        {isCut && " Only the best bots are shown; a bot's page has all its matches."}
      </p>
      <Scroll label="Heat map">
        <table className="heat">
          <thead>
            <tr>
              <td />
              {columns.map(({ botId, name }) => (
                <th key={botId} scope="col">
                  <Link to={`/bots/${botId}`}>{name}</Link>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((own, row) => (
              <tr key={own.botId}>
                <th scope="row">
                  <Link to={`/bots/${own.botId}`}>{own.name}</Link>
                </th>
                {columns.map((other, column) => {
                  const { matches = [] } = byPlace.get(`${row} ${column}`) ?? {};
                  return (
                    <td key={other.botId}>
                      {matches.map(({ id, score }, seat) => (
                        <Link
                          key={id}
                          to={`/matches/${id}`}
                          style={shade(score)}
                          aria-label={`${own.name}${matches.length > 1 ? `, in seat ${seat + 1},` : ""} against ${other.name}: ${score.toFixed(1)}`}
                        >
                          {score.toFixed(1)}
                        </Link>
                      ))}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroll>
    </>
  );
}

export function MatchList({ matches, isShort = false }: { matches: Match[]; isShort?: boolean }) {
  return (
    <ul className={isShort ? "matches scroll short" : "matches"}>
      {matches.map((match) => (
        <li key={match.id}>
          <div>
            <Link to={pageOfMatch(match)}>{titleOf(match.bots)}</Link>
            {new Set(match.bots.map(({ role }) => role)).size < match.bots.length && (
              <small>{match.result}</small>
            )}
          </div>
          <span className="number">
            {scoresOf(scoresToShow(match.bots), formatScore)}{" "}
            <span className="muted small">
              {count(match.games, "game")}
              {!match.counts && ", not counted"}
            </span>
          </span>
        </li>
      ))}
    </ul>
  );
}
