import type { MatchDetail, PlayedGame, Problem, Try } from "@hilltop/contract";
import { useMutation } from "@tanstack/react-query";
import { useSearchParams } from "react-router";
import { queries, request, useGet } from "../api.ts";
import { useArena } from "../arena/layout.tsx";
import { OpponentField } from "../arena/opponent-field.tsx";
import { formatNumber } from "../format.ts";
import { useKept } from "../kept.ts";
import { Card } from "../ui/card.tsx";
import { BusyButton } from "../ui/forms.tsx";
import { ProblemNotice } from "../ui/problem.tsx";
import { Failure } from "../ui/states.tsx";
import { type Draft, formOf } from "./draft.ts";

const POLL_MS = 200;

type Attempt = ReturnType<typeof useTry>;

interface Tried extends Try {
  match: MatchDetail | undefined;
  scores: number[] | undefined;
  scoresBefore: number[] | undefined;
}

export function useTry(subject: string, draft: Draft, onProblem: (problem: Problem | null) => void) {
  const [{ path }, linked] = [useArena(), useSearchParams()[0].get("opponent") ?? undefined];
  const [opponent, setOpponent] = useKept(`opponent of ${subject} ${linked}`, linked);
  const [repeats, setRepeats] = useKept(`repeats of ${subject}`, false);
  /** The latest try that was played, whose games the next can repeat. */
  const [played, setPlayed] = useKept<{
    seed: string;
    opponent: string | undefined;
    scores: number[];
  } | null>(`played by ${subject}`, null);
  const [tried, setTried] = useKept<Tried | null>(`try of ${subject}`, null);
  const [chosen, choose] = useKept(`game of ${subject}`, 1);
  const run = useMutation({
    async mutationFn() {
      setTried(null);
      onProblem(null);
      const seed = repeats ? played?.seed : undefined;
      let result = await request<Try>(
        "POST",
        `${path}/tries`,
        formOf(draft, { role: draft.role, opponent, seed }),
      );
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
      const scores = match?.bots[result.seat]?.scores;
      if (scores) setPlayed({ seed: result.seed, opponent, scores });
      setTried({
        ...result,
        match,
        scores,
        scoresBefore: seed && played?.opponent === opponent ? played?.scores : undefined,
      });
    },
  });
  const match = tried?.match;
  const game = useGet<PlayedGame>(`/matches/${match?.id}/games/${chosen}`, {
    enabled: !!match,
    staleTime: "static",
  }).data;
  return {
    run,
    tried,
    match,
    game,
    opponent,
    setOpponent,
    chosen,
    choose,
    ...{ repeats, setRepeats, canRepeat: !!played },
    start: () => void (run.isPending || run.mutate()),
  };
}

export function TryCard({ attempt, role, onWatch }: { attempt: Attempt; role: string; onWatch(): void }) {
  const { run, opponent, setOpponent, repeats, setRepeats, canRepeat, chosen, choose, start } = attempt;
  const { problem, match, scores, scoresBefore, faults = 0, stopped } = attempt.tried ?? {};
  return (
    <Card title="Try it">
      <OpponentField
        role={role}
        value={opponent ?? ""}
        onChange={({ target }) => setOpponent(target.value || undefined)}
      />
      <div className="row">
        <BusyButton className="primary" isBusy={run.isPending} onClick={start}>
          {run.isPending ? "Playing…" : "Try it"}
        </BusyButton>
        {canRepeat ? (
          <label className="tick">
            <input type="checkbox" checked={repeats} onChange={({ target }) => setRepeats(target.checked)} />{" "}
            The same games again
          </label>
        ) : (
          <small>A few games that don't count.</small>
        )}
      </div>
      <Failure error={run.error} />
      {stopped && (
        <p className="notice busy" role="status">
          A try has a limited time, and it ran out in game {match?.games}. That is no fault, and that game's
          score means nothing.
        </p>
      )}
      {faults > 1 && <p>It had a fault in {faults} games. The first:</p>}
      {problem && <ProblemNotice problem={problem} />}
      {scores && (
        <ol className="games" aria-label="Your scores">
          {[...scores.entries()].map(([index, score]) => (
            <li key={index}>
              <button
                type="button"
                aria-pressed={chosen === index + 1}
                onClick={() => {
                  choose(index + 1);
                  onWatch();
                }}
              >
                <small>Game {index + 1}</small>
                {formatNumber(score)}
                {scoresBefore?.[index] !== undefined && (
                  <small>was {formatNumber(scoresBefore[index])}</small>
                )}
              </button>
            </li>
          ))}
        </ol>
      )}
      {scores && <small>Choose a game to watch it, below.</small>}
    </Card>
  );
}
