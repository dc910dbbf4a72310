import type { Leaderboard, MatchDetail, PlayedGame, Problem, Try } from "@hilltop/contract";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { queries, request, useGet } from "../api.ts";
import { useArena } from "../arena/layout.tsx";
import { formatNumber } from "../format.ts";
import { Card } from "../ui/card.tsx";
import { Field } from "../ui/forms.tsx";
import { ProblemNotice } from "../ui/problem.tsx";
import { Failure } from "../ui/states.tsx";
import { type Draft, formOf } from "./draft.ts";

const POLL_MS = 200;

type Attempt = ReturnType<typeof useTry>;

export function useTry(draft: Draft, onProblem: (problem: Problem | null) => void) {
  const { path } = useArena();
  const [opponent, setOpponent] = useState<string>();
  const [chosen, choose] = useState(1);
  const run = useMutation({
    async mutationFn() {
      onProblem(null);
      let result = await request<Try>("POST", `${path}/tries`, formOf(draft, { role: draft.role, opponent }));
      while (result.status === "running") {
        await new Promise((wake) => setTimeout(wake, POLL_MS));
        const path = `/tries/${result.id}`;
        // Through the query client, which retries a poll that fails.
        result = await queries.fetchQuery({
          queryKey: [path],
          queryFn: () => request<Try>("GET", path),
          retry: 3,
        });
      }
      if (result.status === "failed")
        throw new Error("The server couldn't play this. That is not your bot's fault.");
      const match = result.matchId
        ? await request<MatchDetail>("GET", `/matches/${result.matchId}`)
        : undefined;
      choose(Number(result.problem?.replay?.split("/").at(-1) ?? 1));
      onProblem(result.problem);
      return { ...result, match };
    },
  });
  const match = run.data?.match;
  const game = useGet<PlayedGame>(`/matches/${match?.id}/games/${chosen}`, {
    enabled: !!match,
    staleTime: "static",
  }).data;
  return {
    run,
    game,
    opponent,
    setOpponent,
    chosen,
    choose,
    start: () => void (run.isPending || run.mutate()),
  };
}

export function TryCard({ attempt, role }: { attempt: Attempt; role: string }) {
  const { arena, game, path } = useArena();
  const { run, opponent, setOpponent, chosen, choose, start } = attempt;
  const rival = arena.roles.find((other) => other !== role) ?? role;
  const { items: ranked = [], references = [] } =
    useGet<Leaderboard>(`${path}/leaderboards/${rival}`).data ?? {};
  const house = game.houseBots.filter((bot) => bot.role === rival);
  const { problem, match, seat = 0, faults = 0, stopped } = run.data ?? {};
  return (
    <Card title="Try it">
      {arena.traits.hasOpponents && (
        <Field label="Opponent" hint="A few games that don't count.">
          <select value={opponent} onChange={({ target }) => setOpponent(target.value || undefined)}>
            {house.length === 0 ? (
              <option value="">{rival === role ? "Itself" : "Choose one"}</option>
            ) : (
              <optgroup label="House bots">
                {house.map(({ name }) => (
                  <option key={name}>{name}</option>
                ))}
              </optgroup>
            )}
            <optgroup label="On the leaderboard">
              {references.map(({ botId, name }) => (
                <option key={botId} value={botId}>
                  {name} (reference)
                </option>
              ))}
              {ranked.map(({ botId, name, rank }) => (
                <option key={botId} value={botId}>
                  {rank}. {name}
                </option>
              ))}
            </optgroup>
          </select>
        </Field>
      )}
      <div>
        <button type="button" className="primary" aria-busy={run.isPending} onClick={start}>
          {run.isPending ? "Playing…" : "Try it"}
        </button>
      </div>
      <Failure error={run.error} />
      {stopped && (
        <p className="notice" role="status">
          A try has a limited time, and it ran out in game {match?.games}. That is no fault, and that game's
          score means nothing.
        </p>
      )}
      {faults > 1 && <p>It had a fault in {faults} games. The first:</p>}
      {problem && <ProblemNotice problem={problem} />}
      {match && (
        <ol className="games" aria-label="Your scores">
          {[...(match.bots[seat]?.scores ?? []).entries()].map(([index, score]) => (
            <li key={index}>
              <button type="button" aria-pressed={chosen === index + 1} onClick={() => choose(index + 1)}>
                <small>Game {index + 1}</small>
                {formatNumber(score)}
              </button>
            </li>
          ))}
        </ol>
      )}
    </Card>
  );
}
