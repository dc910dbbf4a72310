import type { GameInfo, MatchDetail } from "@hilltop/contract";
import { coloursOf } from "@hilltop/contract/colours";
import {
  gameOf,
  labelsOf,
  type Named,
  namesOf,
  resultOf,
  sidesOf,
  winnersOf,
  winsOf,
} from "@hilltop/contract/results";
import { Link, Navigate, useParams } from "react-router";
import { useGet } from "../api.ts";
import { useGameQuery } from "../arena/game.tsx";
import { count, FEW_SEATS, formatNumber, formatScore, pageOfMatch, scoresOf, titleOf } from "../format.ts";
import { dotOf } from "../replay/colours.ts";
import { Badge } from "../ui/badge.tsx";
import { Card, Table } from "../ui/card.tsx";
import { Histogram } from "../ui/charts.tsx";
import { Loaded } from "../ui/states.tsx";
import { Title } from "../ui/title.tsx";

export function MatchPage() {
  const match = useGet<MatchDetail>(`/matches/${encodeURIComponent(useParams().id ?? "")}`);
  return (
    <Loaded query={match}>
      {(data) => (data.games === 1 ? <Navigate to={pageOfMatch(data)} replace /> : <MatchView {...data} />)}
    </Loaded>
  );
}

export function Versus({ seats }: { seats: (Named & { botId: string | null })[] }) {
  const [sides, colours] = [sidesOf(seats), coloursOf(seats)];
  return (
    <>
      <Title>{titleOf(seats)}</Title>
      <h1>
        {seats.length > FEW_SEATS
          ? titleOf(seats)
          : [...sides.entries()].map(([place, side]) => (
              <span key={place}>
                {place > 0 && <span className="muted"> v </span>}
                {[...side.entries()].map(([index, seat]) => (
                  <span
                    key={index}
                    className={index === 0 && sides.length < seats.length ? "dot" : undefined}
                    style={dotOf(colours[seats.indexOf(seat)])}
                  >
                    {index > 0 && (index === side.length - 1 ? " and " : ", ")}
                    {seat.botId ? <Link to={`/bots/${seat.botId}`}>{seat.name}</Link> : seat.name}
                  </span>
                ))}
              </span>
            ))}
      </h1>
    </>
  );
}

function MatchView({ id, arena, game, games, bots, replays, result }: MatchDetail) {
  const labels = labelsOf(bots);
  const notes = notesOf(bots, useGameQuery(game).data?.better);
  // In some games all seats get one score, and then one chart says it all.
  const isShared = bots.every(({ scores }) => scores.join() === bots[0]?.scores.join());
  const sides = isShared ? bots.slice(0, 1) : bots;
  return (
    <>
      <header>
        <Link to={`/arenas/${arena}/matches`}>← Matches</Link>
        <Versus seats={bots} />
        <p>{result}</p>
      </header>
      <div className="columns">
        {sides.length > FEW_SEATS ? (
          <Crowd bots={bots} />
        ) : (
          [...sides.entries()].map(([seat, { score, scores }]) => (
            <Card key={seat} title={isShared ? "Scores" : `Scores of ${labels[seat]}`}>
              <p className="muted">
                Mean <strong>{formatScore(score)}</strong> over {count(games, "game")}, from{" "}
                {formatNumber(Math.min(...scores))} to {formatNumber(Math.max(...scores))}.
              </p>
              <Histogram values={scores} />
            </Card>
          ))
        )}
        <Card title="Games">
          {notes.size > 0 && bots.length <= FEW_SEATS && (
            <p className="muted small">Best and worst are for {labels[0]}.</p>
          )}
          <ol className="games">
            {Array.from({ length: games }, (_, index) => index + 1).map((number) => (
              <li key={number}>
                <Link
                  to={`/matches/${id}/games/${number}`}
                  className={replays.includes(number) ? "button" : "button pruned"}
                  title={resultOf(gameOf(bots, number - 1))}
                >
                  <small>Game {number}</small>
                  {sides.length <= FEW_SEATS && scoresOf(sides.map(({ scores }) => scores[number - 1] ?? 0))}
                  {bots.length > 2 && <span className="small">{winnerIn(bots, number)}</span>}
                  {notes.has(number) && <Badge>{notes.get(number) ?? ""}</Badge>}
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

function winnerIn(bots: MatchDetail["bots"], number: number): string | null {
  const [winners, labels] = [winnersOf(gameOf(bots, number - 1)), labelsOf(bots)];
  if (!winners) return null;
  return winners.team === undefined
    ? namesOf(winners.seats.map((seat) => labels[seat] ?? "")) || "a draw"
    : `Team ${winners.team}`;
}

/** A word for each game that stands out, by its number: those with a fault, and the first seat's best and worst. */
function notesOf(bots: MatchDetail["bots"], better: GameInfo["better"] | undefined): Map<number, string> {
  const { role = "", scores = [] } = bots[0] ?? {};
  const [highest, lowest] = [Math.max, Math.min].map((pick) => scores.indexOf(pick(...scores)) + 1) as [
    number,
    number,
  ];
  const [best, worst] = better?.[role] === "lower" ? [lowest, highest] : [highest, lowest];
  const notes = new Map<number, string>();
  if (better && best !== worst && bots.length <= FEW_SEATS) notes.set(best, "best").set(worst, "worst");
  for (const number of bots.flatMap(({ faultyGames }) => faultyGames)) notes.set(number, "fault");
  return notes;
}

function Crowd({ bots }: Pick<MatchDetail, "bots">) {
  const wins = winsOf(bots) ?? [];
  const meanRank = ({ ranks }: { ranks: number[] }): number =>
    ranks.reduce((sum, rank) => sum + rank, 0) / ranks.length;
  const bestFirst = [...bots.entries()].sort(([, a], [, b]) => meanRank(a) - meanRank(b));
  return (
    <Card title="Scores">
      <Table label="Scores" columns={["Bot", "#Mean place", "#Wins", "#Mean score", "#Lowest", "#Highest"]}>
        {bestFirst.map(([seat, { botId, name, score, scores, ranks }]) => (
          <tr key={seat}>
            <th scope="row">{botId ? <Link to={`/bots/${botId}`}>{name}</Link> : name}</th>
            <td className="number">{meanRank({ ranks }).toFixed(1)}</td>
            <td className="number">{wins[seat]}</td>
            <td className="number">{formatScore(score)}</td>
            <td className="number">{formatNumber(Math.min(...scores))}</td>
            <td className="number">{formatNumber(Math.max(...scores))}</td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}
