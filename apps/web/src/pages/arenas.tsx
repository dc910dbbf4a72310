import type { Arena, GameInfo, Leaderboard, Page } from "@hilltop/contract";
import { columnsOf } from "@hilltop/contract/tables";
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

export function ArenasPage() {
  const arenas = useAll<Page<Arena>>("/arenas", { refetchInterval: 5000 });
  const games = useAll<Page<GameInfo>>("/games").data?.items;
  const { name, description } = useSite();
  const [busiest] = arenas.data?.items.toSorted((a, b) => b.bots - a.bots) ?? [];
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
                  <p className="muted">{games?.find(({ id }) => id === arena.game)?.summary}</p>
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

function Leader({ arena, role }: { arena: Arena; role: string }) {
  const { data, isPending } = useGet<Leaderboard>(
    `/arenas/${arena.slug}/leaderboards/${role}?limit=1&revision=${arena.revision}`,
  );
  const [leader] = data?.items ?? [];
  return (
    <>
      <dt>Best {role}</dt>
      <dd>
        {leader && <Link to={`/bots/${leader.botId}`}>{leader.name}</Link>}{" "}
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
