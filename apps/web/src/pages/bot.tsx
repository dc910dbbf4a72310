import type { Arena, Bot, GameDetail, Page, RankPoint } from "@hilltop/contract";
import { Link, useParams } from "react-router";
import { request, useAll, useGet, useUser } from "../api.ts";
import { useLive } from "../arena/live.ts";
import { count, formatScore } from "../format.ts";
import { useLanguageName } from "../languages.ts";
import { Badge } from "../ui/badge.tsx";
import { Card, Title } from "../ui/card.tsx";
import { RankChart } from "../ui/charts.tsx";
import { ActionButton, Confirm, Field } from "../ui/forms.tsx";
import { ProblemNotice } from "../ui/problem.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Opponents } from "./opponents.tsx";
import { Versions } from "./versions.tsx";

export function BotPage() {
  const bot = useGet<Bot>(`/bots/${encodeURIComponent(useParams().id ?? "")}`, {
    refetchInterval: ({ state }) => !!state.data?.provisional?.matchesTotal && 1500,
  });
  useLive(bot.data?.arena);
  return <Loaded query={bot}>{(data) => <BotView key={data.id} bot={data} />}</Loaded>;
}

function BotView({ bot }: { bot: Bot }) {
  const languageName = useLanguageName();
  const arena = useGet<Arena>(`/arenas/${bot.arena}`).data;
  const game = useGet<GameDetail>(`/games/${arena?.game}`, { enabled: !!arena }).data;
  const history = useAll<Page<RankPoint>>(`/bots/${bot.id}/ranks`);
  const rank = history.data?.items.at(-1)?.rank;
  return (
    <>
      <Title>{bot.name}</Title>
      <header className="row">
        <div className="grow">
          <Link to={`/arenas/${bot.arena}`}>← {arena?.title ?? bot.arena}</Link>
          <h1>
            {bot.name} <Badge>{bot.status}</Badge>
          </h1>
          <p className="muted">
            A {bot.role} by {bot.author}, in {languageName(bot.language)}.
            {!!rank && bot.rankedVersion && ` Version ${bot.rankedVersion} has rank ${rank}.`}
          </p>
        </div>
        <Actions bot={bot} isOpen={arena?.closed === false} />
      </header>
      {bot.description && <p className="as-typed">{bot.description}</p>}
      {bot.banReason && <p className="notice bad">The host banned this bot: {bot.banReason}</p>}
      {bot.provisional && (
        <p className="notice" role="status">
          {bot.provisional.score !== null &&
            `Version ${bot.version} is provisionally ranked ${bot.provisional.rank}, with ${formatScore(bot.provisional.score)} after ${bot.provisional.matchesDone} of ${count(bot.provisional.matchesTotal, "match", "matches")}. `}
          {bot.provisional.waitingFor ?? "It is playing its matches."}
        </p>
      )}
      {bot.problem && bot.faults > 0 && bot.status !== "disqualified" && (
        <p>It had a fault in {count(bot.faults, "game")}. The first:</p>
      )}
      {bot.problem && <ProblemNotice problem={bot.problem} />}
      <div className="columns">
        <Card title="Rank over time">
          <Loaded query={history}>
            {({ items }) =>
              items.length > 0 ? (
                <RankChart
                  points={items}
                  latest={Math.max(arena?.revision ?? 0, items.at(-1)?.revision ?? 0)}
                />
              ) : (
                <Empty>It has not been ranked.</Empty>
              )
            }
          </Loaded>
        </Card>
        {game && <Opponents bot={bot} game={game} />}
      </div>
      <Versions bot={bot} />
    </>
  );
}

function Actions({ bot, isOpen }: { bot: Bot; isOpen: boolean }) {
  const user = useUser();
  const path = `/bots/${bot.id}`;
  const mayChange =
    (user?.admin || user?.name === bot.author) && isOpen && !["withdrawn", "banned"].includes(bot.status);
  return (
    <div className="row">
      {mayChange && (
        <>
          <Link className="button primary" to={`/arenas/${bot.arena}/enter?bot=${bot.id}`}>
            New version
          </Link>
          <Confirm
            label="Withdraw"
            question="The bot leaves the arena for good."
            act={() => request("DELETE", path)}
          />
        </>
      )}
      {user?.admin && bot.banReason && (
        <ActionButton act={() => request("DELETE", `${path}/ban`)}>Reinstate</ActionButton>
      )}
      {user?.admin && !bot.banReason && (
        <Confirm
          label="Ban"
          question="The bot leaves the leaderboard until you reinstate it."
          act={(fields) => request("PUT", `${path}/ban`, fields)}
        >
          <Field label="Reason" hint="Everyone can read it.">
            <input name="reason" required maxLength={500} />
          </Field>
        </Confirm>
      )}
    </div>
  );
}
