import type { MatchDetail } from "@hilltop/contract";
import { Link, useParams } from "react-router";
import { useGet } from "../api.ts";
import { count, FEW_SEATS, formatNumber, formatScore, scoresOf, titleOf } from "../format.ts";
import { Card, Table, Title } from "../ui/card.tsx";
import { Histogram } from "../ui/charts.tsx";
import { Loaded } from "../ui/states.tsx";

export function MatchPage() {
  const match = useGet<MatchDetail>(`/matches/${encodeURIComponent(useParams().id ?? "")}`);
  return <Loaded query={match}>{(data) => <MatchView {...data} />}</Loaded>;
}

export function Versus({ seats }: { seats: { botId: string | null; name: string }[] }) {
  return (
    <>
      <Title>{titleOf(seats)}</Title>
      <h1>
        {seats.length > FEW_SEATS
          ? titleOf(seats)
          : [...seats.entries()].map(([seat, { botId, name }]) => (
              <span key={seat}>
                {seat > 0 && <span className="muted"> v </span>}
                {botId ? <Link to={`/bots/${botId}`}>{name}</Link> : name}
              </span>
            ))}
      </h1>
    </>
  );
}

function MatchView({ id, arena, games, bots, replays }: MatchDetail) {
  // In some games all seats get one score, and then one chart says it all.
  const isShared = bots.every(({ scores }) => scores.join() === bots[0]?.scores.join());
  const sides = isShared ? bots.slice(0, 1) : bots;
  return (
    <>
      <header>
        <Link to={`/arenas/${arena}/matches`}>← Matches</Link>
        <Versus seats={bots} />
      </header>
      <div className="columns">
        {sides.length > FEW_SEATS ? (
          <Crowd bots={bots} />
        ) : (
          [...sides.entries()].map(([seat, { name, score, scores }]) => (
            <Card key={seat} title={isShared ? "Scores" : `Scores of ${name}`}>
              <p className="muted">
                Mean <strong>{formatScore(score)}</strong> over {count(games, "game")}, from{" "}
                {formatNumber(Math.min(...scores))} to {formatNumber(Math.max(...scores))}.
              </p>
              <Histogram values={scores} />
            </Card>
          ))
        )}
        <Card title="Games">
          <ol className="games">
            {Array.from({ length: games }, (_, index) => index + 1).map((number) => (
              <li key={number}>
                <Link
                  to={`/matches/${id}/games/${number}`}
                  className={replays.includes(number) ? "button" : "button pruned"}
                >
                  <small>Game {number}</small>
                  {scoresOf(sides.map(({ scores }) => scores[number - 1] ?? 0))}
                </Link>
              </li>
            ))}
          </ol>
          {replays.length < games && <p className="muted small">Dashed games have a result but no replay.</p>}
        </Card>
      </div>
    </>
  );
}

function Crowd({ bots }: Pick<MatchDetail, "bots">) {
  const highestFirst = [...bots.entries()].sort(([, a], [, b]) => b.score - a.score);
  return (
    <Card title="Scores">
      <Table label="Scores" columns={["Bot", "#Mean", "#Lowest", "#Highest"]}>
        {highestFirst.map(([seat, { botId, name, score, scores }]) => (
          <tr key={seat}>
            <th scope="row">{botId ? <Link to={`/bots/${botId}`}>{name}</Link> : name}</th>
            <td className="number">{formatScore(score)}</td>
            <td className="number">{formatNumber(Math.min(...scores))}</td>
            <td className="number">{formatNumber(Math.max(...scores))}</td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}
