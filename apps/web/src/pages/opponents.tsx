import type { Arena, Bot, GameInfo, Match, Page } from "@hilltop/contract";
import { Link } from "react-router";
import { useAll, useGet } from "../api.ts";
import { MatchTable } from "../arena/matches.tsx";
import { formatScore } from "../format.ts";
import { Card } from "../ui/card.tsx";
import { Empty, Loaded } from "../ui/states.tsx";

const SHOWN = 3;

interface Meeting {
  /** The latest match between them. */
  matchId: string;
  opponent: string;
  score: number;
}

/** The bot's mean against the newest version that it has met of each opponent, best first. */
function meetingsOf(bot: Bot, matches: Match[], better: "higher" | "lower" | undefined): Meeting[] {
  const all = matches.flatMap(({ id, bots }) => {
    const own = bots.find(({ botId }) => botId === bot.id);
    return bots
      .filter((other) => other.botId !== bot.id)
      .map((other) => ({ id, other, score: own?.score ?? 0 }));
  });
  const meetings = [...Map.groupBy(all, ({ other }) => other.botId).values()].map((each) => {
    const newest = Math.max(...each.map(({ other }) => other.version ?? 0));
    const counted = each.filter(({ other }) => other.version === newest);
    const score = counted.reduce((sum, { score }) => sum + score, 0) / counted.length;
    return { matchId: counted.at(-1)?.id ?? "", opponent: counted[0]?.other.name ?? "", score };
  });
  return meetings.sort((a, b) => (better === "lower" ? a.score - b.score : b.score - a.score));
}

export function Opponents({ bot, game }: { bot: Bot; game: GameInfo }) {
  const matches = useAll<Page<Match>>(`/arenas/${bot.arena}/matches?bot=${bot.id}`);
  const traits = useGet<Arena>(`/arenas/${bot.arena}`).data?.traits;
  const version = bot.rankedVersion ?? bot.version;
  return (
    <Card title={traits?.hasOpponents === false ? "Matches" : "Opponents"}>
      <Loaded query={matches}>
        {({ items }) => {
          const own = items.filter(({ bots }) =>
            bots.some((seat) => seat.botId === bot.id && seat.version === version),
          );
          if (own.length === 0) return <Empty>Version {version} has finished no match.</Empty>;
          const meetings = meetingsOf(bot, own, game.better[bot.role]);
          const half = Math.min(SHOWN, Math.ceil(meetings.length / 2));
          return (
            <>
              <div className="halves">
                <Meetings title="Does best against" meetings={meetings.slice(0, half)} />
                <Meetings
                  title="Does worst against"
                  meetings={meetings.slice(half).slice(-SHOWN).reverse()}
                />
              </div>
              <details open={meetings.length === 0}>
                <summary>All matches of version {version}</summary>
                <MatchTable matches={own} />
              </details>
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}

function Meetings({ title, meetings }: { title: string; meetings: Meeting[] }) {
  if (meetings.length === 0) return null;
  return (
    <div>
      <h3>{title}</h3>
      <ol className="plain">
        {meetings.map(({ matchId, opponent, score }) => (
          <li key={matchId + opponent} className="row">
            <Link className="grow" to={`/matches/${matchId}`}>
              {opponent}
            </Link>
            <span className="number">{formatScore(score)}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}
