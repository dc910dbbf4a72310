import type { Arena, Bot, ChallengeScore, Leaderboard, Page, Rivalry } from "@hilltop/contract";
import { canPlay } from "@hilltop/contract/erased";
import { useEffect, useRef } from "react";
import { Link, useLocation, useNavigate } from "react-router";
import { request, useAll } from "../api.ts";
import { count, formatScore, formatTime } from "../format.ts";
import { useUser } from "../session.ts";
import { Card } from "../ui/card.tsx";
import { Confirm, Field } from "../ui/forms.tsx";

const POLL_MS = 1000;
const ANCHOR = "#challenges";

/** On one's own bot it asks for an opponent, and on another's for one's own bot. */
export function ChallengeButton({ bot, arena }: { bot: Bot; arena: Arena }) {
  const [user, role] = [useUser(), arena.roles.find((other) => other !== bot.role) ?? bot.role];
  const query = bot.own ? "" : `?${new URLSearchParams({ author: arena.you.team ?? user?.name ?? "" })}`;
  const enabled = !!user && bot.rankedVersion !== null && arena.traits.hasOpponents && !arena.frozen;
  const board = useAll<Leaderboard>(`/arenas/${arena.slug}/leaderboards/${role}${query}`, { enabled }).data;
  const choices = board?.items.filter((row) => row.botId !== bot.id && canPlay(row)) ?? [];
  const navigate = useNavigate();
  if (!enabled || choices.length === 0) return null;
  const send = (other?: string) =>
    request(
      "POST",
      `/arenas/${arena.slug}/challenges`,
      bot.own ? { bot: bot.id, opponent: other } : { bot: other, opponent: bot.id },
    );
  return (
    <Confirm
      label="Challenge"
      question="The two play a few games on fresh seeds. Those count for nobody, and both bots' pages list them."
      act={({ other }) => send(other).then(() => navigate(ANCHOR, { replace: true }))}
    >
      <Field label={bot.own ? "Opponent" : "Your bot"}>
        <select name="other">
          {choices.map(({ botId, name, rank }) => (
            <option key={botId} value={botId}>
              {rank}. {name}
            </option>
          ))}
        </select>
      </Field>
    </Confirm>
  );
}

const describe = ({ games, wins, means }: ChallengeScore): string =>
  `${wins ? wins.join("–") : `a mean of ${formatScore(means[0] ?? 0)}`} in ${count(games, "game")}`;

export function Challenges({ bot }: { bot: Bot }) {
  const rivalries = useAll<Page<Rivalry>>(`/bots/${bot.id}/challenges`, {
    refetchInterval: ({ state }) =>
      !!state.data?.items.some(({ challenges }) => challenges.some(({ status }) => status === "running")) &&
      POLL_MS,
  }).data?.items;
  const [{ hash, key }, latest, hasAny] = [
    useLocation(),
    useRef<HTMLDetailsElement>(null),
    !!rivalries?.length,
  ];
  // The list may be far down the page, so each new challenge brings it into view.
  useEffect(() => {
    if (key && hasAny && hash === ANCHOR) latest.current?.scrollIntoView({ block: "center" });
  }, [hash, key, hasAny]);
  if (!rivalries?.length) return null;
  return (
    <Card title="Challenges">
      {rivalries.map(({ botId, name, score, challenges }, index) => (
        <details key={botId} open={index === 0} ref={index === 0 ? latest : undefined}>
          <summary>
            Against {name}
            {score.games > 0 && <strong>: {describe(score)}</strong>}
          </summary>
          <ul className="matches">
            {challenges.map(({ id, bots, status, score, matches, createdAt }) => (
              <li key={id}>
                <span>
                  {bots.map(({ name, version }) => `${name} (version ${version})`).join(" challenged ")}
                  <small>{formatTime(createdAt)}</small>
                </span>
                <span className="row">
                  {score ? describe(score) : status === "running" ? "being played…" : "could not be played"}
                  {matches.map((match, index) => (
                    <Link key={match} to={`/matches/${match}`}>
                      {index === 0 ? "Watch" : "Seats swapped"}
                    </Link>
                  ))}
                </span>
              </li>
            ))}
          </ul>
        </details>
      ))}
    </Card>
  );
}
