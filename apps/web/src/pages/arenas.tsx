import type { Arena, GameInfo, Leaderboard, Page } from "@hilltop/contract";
import { columnsOf } from "@hilltop/contract/tables";
import { Fragment } from "react";
import { Link } from "react-router";
import { useAll, useGet } from "../api.ts";
import { ArenaBadge } from "../arena/layout.tsx";
import { count } from "../format.ts";
import { RecentGame } from "../replay/recent-game.tsx";
import { useSite } from "../site.ts";
import { Card } from "../ui/card.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Title } from "../ui/title.tsx";

const MOST_LEADERS = 3;

export function ArenasPage() {
  const arenas = useAll<Page<Arena>>("/arenas", { refetchInterval: 5000 });
  const games = useAll<Page<GameInfo>>("/games").data?.items;
  const { name, description } = useSite();
  const [busiest] =
    arenas.data?.items.filter(({ traits }) => !traits.hasBracket).sort((a, b) => b.bots - a.bots) ?? [];
  return (
    <>
      <Title>Arenas</Title>
      <header className="stack">
        <h1>{name === "Hilltop" ? "Arenas" : name}</h1>
        {description ? (
          <Markdown>{description}</Markdown>
        ) : (
          <p className="muted">Write a bot, watch it play, and take the top of the hill.</p>
        )}
      </header>
      <Loaded query={arenas}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty>
              There is no arena yet. The host can <Link to="/host">create one</Link>.
            </Empty>
          ) : (
            <div className="tiles">
              {items.map((arena) => (
                <Card
                  key={arena.slug}
                  title={<Link to={`/arenas/${arena.slug}`}>{arena.title}</Link>}
                  tools={<ArenaBadge arena={arena} />}
                >
                  <Summary game={games?.find(({ id }) => id === arena.game)} />
                  <dl className="facts">
                    {arena.roles.map((role) => (
                      <Leader key={role} arena={arena} role={role} />
                    ))}
                  </dl>
                  <footer className="row">
                    <span className="muted grow">{count(arena.bots, "bot")}</span>
                    {arena.traits.hasBracket && (
                      <Link className="button" to={`/arenas/${arena.slug}/bracket`}>
                        Bracket
                      </Link>
                    )}
                    <Link className="button" to={`/arenas/${arena.slug}/rules`}>
                      Rules
                    </Link>
                    {arena.you.isOpen && arena.settings.accepts === "bots" && (
                      <Link className="button primary" to={`/arenas/${arena.slug}/enter`}>
                        Enter
                      </Link>
                    )}
                  </footer>
                </Card>
              ))}
            </div>
          )
        }
      </Loaded>
      {busiest && <RecentGame arena={busiest} title={`A recent game in ${busiest.title}`} />}
    </>
  );
}

function Summary({ game }: { game: GameInfo | undefined }) {
  return (
    <>
      {game?.picture && <img className="picture" src={game.picture} alt={`A game of ${game.title}`} />}
      <p className="muted">{game?.summary}</p>
    </>
  );
}

function Leader({ arena, role }: { arena: Arena; role: string }) {
  const { data, isPending } = useGet<Leaderboard>(
    `/arenas/${arena.slug}/leaderboards/${role}?limit=${MOST_LEADERS + 1}&revision=${arena.revision}`,
  );
  const leaders = data?.items.filter(({ rank }) => rank === 1) ?? [];
  const [leader] = leaders;
  return (
    <>
      <dt>Best {role}</dt>
      <dd>
        {leaders.slice(0, MOST_LEADERS).map(({ botId, name }, index) => (
          <Fragment key={botId}>
            {index > 0 && (index === leaders.length - 1 ? " and " : ", ")}
            <Link to={`/bots/${botId}`}>{name}</Link>
          </Fragment>
        ))}
        {leaders.length > MOST_LEADERS && " and more"}{" "}
        <span className="muted">
          {data && leader
            ? columnsOf(data).showScore(leader.score)
            : isPending
              ? "…"
              : data
                ? "nobody yet"
                : "unknown"}
        </span>
      </dd>
    </>
  );
}
