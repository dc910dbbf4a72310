import type { Arena, Bot, Page, RankPoint } from "@hilltop/contract";
import { scoreStyleOf } from "@hilltop/contract/tables";
import { Link, useParams } from "react-router";
import { request, useAll, useGet } from "../api.ts";
import { statusOf } from "../arena/bots.tsx";
import { FreezeNotice } from "../arena/layout.tsx";
import { useLive } from "../arena/live.ts";
import { count } from "../format.ts";
import { useLanguageName } from "../languages.ts";
import { Badge } from "../ui/badge.tsx";
import { Card } from "../ui/card.tsx";
import { RankChart } from "../ui/charts.tsx";
import { ActionButton, Confirm, Field } from "../ui/forms.tsx";
import { ProblemNotice } from "../ui/problem.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Title } from "../ui/title.tsx";
import { ChallengeButton, Challenges } from "./challenges.tsx";
import { Matches, ReportCards } from "./report.tsx";
import { rightsOver } from "./rights.ts";
import { Versions } from "./versions.tsx";

export function BotPage() {
  const bot = useGet<Bot>(`/bots/${encodeURIComponent(useParams().id ?? "")}`, {
    refetchInterval: ({ state }) => !!state.data?.provisional?.matchesTotal && 1500,
  });
  useLive(bot.data?.arena);
  const arena = useGet<Arena>(`/arenas/${bot.data?.arena}`, { enabled: !!bot.data });
  return (
    <Loaded query={bot}>
      {(bot) => <Loaded query={arena}>{(arena) => <BotView key={bot.id} bot={bot} arena={arena} />}</Loaded>}
    </Loaded>
  );
}

function BotView({ bot, arena }: { bot: Bot; arena: Arena }) {
  const languageName = useLanguageName();
  const history = useAll<Page<RankPoint>>(`/bots/${bot.id}/ranks`);
  const rank = history.data?.items.at(-1)?.rank;
  return (
    <>
      <Title>{bot.name}</Title>
      <header className="row">
        <div className="grow">
          <Link to={`/arenas/${bot.arena}`}>← {arena.title}</Link>
          <h1>
            {bot.name} <Badge>{statusOf(bot)}</Badge>
          </h1>
          <p className="muted">
            A {bot.reference && "reference "}
            {bot.role} by {bot.author}, in {languageName(bot.rankedLanguage ?? bot.language)}.
            {!!rank && bot.rankedVersion && ` Version ${bot.rankedVersion} has rank ${rank}.`}
            {(statusOf(bot) !== bot.status || (!!bot.rankedVersion && bot.rankedVersion < bot.version)) &&
              ` Its newest, version ${bot.version}, is ${bot.status}.`}
          </p>
        </div>
        <Actions bot={bot} arena={arena} />
      </header>
      <FreezeNotice arena={arena} />
      {bot.description && <p className="as-typed">{bot.description}</p>}
      {bot.banReason && <p className="notice bad">The host banned this bot: {bot.banReason}</p>}
      {bot.provisional && (
        <p className="notice busy" role="status">
          {bot.provisional.score !== null &&
            `Version ${bot.version} is provisionally ranked ${bot.provisional.rank}, with ${scoreStyleOf(arena.traits.ranking).showScore(bot.provisional.score)} after ${bot.provisional.matchesDone} of ${count(bot.provisional.matchesTotal, "match", "matches")}. `}
          {bot.provisional.waitingFor ?? "It is playing its matches."}
        </p>
      )}
      {bot.problem && bot.faults > 0 && bot.status !== "disqualified" && (
        <p>It had a fault in {count(bot.faults, "game")}. The first:</p>
      )}
      {bot.problem && <ProblemNotice problem={bot.problem} />}
      <ReportCards bot={bot} arena={arena} />
      <div className="columns">
        <Card title="Rank over time">
          <Loaded query={history}>
            {({ items }) =>
              items.length > 0 ? (
                <RankChart points={items} latest={Math.max(arena.revision, items.at(-1)?.revision ?? 0)} />
              ) : (
                <Empty>It has not been ranked.</Empty>
              )
            }
          </Loaded>
        </Card>
        <Matches bot={bot} />
      </div>
      <Challenges bot={bot} />
      <Versions bot={bot} arena={arena} />
    </>
  );
}

function Actions({ bot, arena }: { bot: Bot; arena: Arena }) {
  const path = `/bots/${bot.id}`;
  const { mayAddVersion, mayRename, mayWithdraw, isHost } = rightsOver(bot, arena);
  const otherRole = arena.roles.find((role) => role !== bot.role) ?? bot.role;
  return (
    <div className="row">
      {mayAddVersion && (
        <Link className="button primary" to={`/arenas/${bot.arena}/enter?bot=${bot.id}`}>
          New version
        </Link>
      )}
      {bot.rankedVersion !== null && arena.traits.hasOpponents && (
        <Link className="button" to={`/arenas/${bot.arena}/play?role=${otherRole}&opponent=${bot.id}`}>
          Play against it
        </Link>
      )}
      <ChallengeButton bot={bot} arena={arena} />
      {mayRename && (
        <Confirm
          label="Rename"
          question="It keeps its versions and results."
          act={(fields) => request("PATCH", path, fields)}
        >
          <Field label="New name">
            <input name="name" required maxLength={80} defaultValue={bot.name} autoComplete="off" />
          </Field>
        </Confirm>
      )}
      {mayWithdraw && (
        <Confirm
          label="Withdraw"
          question={`The bot leaves the arena for good.${arena.final ? " The results are final, and may change." : ""}`}
          act={() => request("DELETE", path)}
        />
      )}
      {isHost && bot.banReason && (
        <ActionButton act={() => request("DELETE", `${path}/ban`)}>Reinstate</ActionButton>
      )}
      {isHost && !bot.banReason && (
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
