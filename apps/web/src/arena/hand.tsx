// A person takes a seat. The game runs on a worker, and this page asks the server whose turn it is.
import type { HandGame, HandState } from "@hilltop/contract";
import { labelsOf, withNames } from "@hilltop/contract/results";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useMemo, useState } from "react";
import { useSearchParams } from "react-router";
import { SignInForms } from "../account/sign-in.tsx";
import { queries, request, useAction, useGet } from "../api.ts";
import { filmOf, orNothing, type ViewedSeat } from "../replay/film.ts";
import { Replay, useDrawing } from "../replay/replay.tsx";
import { Scene } from "../replay/scene.tsx";
import { useUser } from "../session.ts";
import { Card, Code } from "../ui/card.tsx";
import { ActionButton, Field, type Fields, Form } from "../ui/forms.tsx";
import { Failure, Loaded } from "../ui/states.tsx";
import { useGame } from "./game.tsx";
import { useArena } from "./layout.tsx";
import { OpponentField } from "./opponent-field.tsx";

/** On the person's own turn, asking only finds out whether the game has ended for lack of a move. */
const POLL_MS: Partial<Record<HandGame["status"], number>> = { waiting: 150, "your-turn": 5000 };

const ENDINGS: Partial<Record<HandGame["status"], string>> = {
  idle: "The game has ended, because you made no move for a while.",
  left: "You have left this game.",
  failed: "The server couldn't go on with this game.",
};

export function HandTab() {
  const id = useSearchParams()[0].get("game");
  if (!useUser())
    return (
      <>
        <p>Sign in to take a seat against a bot.</p>
        <SignInForms />
      </>
    );
  return id ? <Table key={id} path={`/hand-games/${encodeURIComponent(id)}`} /> : <NewGame />;
}

function NewGame() {
  const [{ arena, path }, [search, setSearch]] = [useArena(), useSearchParams()];
  const [role, setRole] = useState(
    arena.roles.find((each) => each === search.get("role")) ?? arena.roles[0] ?? "",
  );
  const [opponent, setOpponent] = useState(search.get("opponent") ?? "");
  const start = useAction(async (_: Fields) => {
    const { id } = await request<HandGame>("POST", `${path}/hand-games`, {
      role,
      opponent: opponent || undefined,
    });
    setSearch({ game: id });
  });
  return (
    <Card title="Take a seat">
      <p className="muted">You play a game yourself, and it counts for nobody.</p>
      <Form action={start} submit="Begin">
        {arena.roles.length > 1 && (
          <Field label="Your role">
            <select
              value={role}
              onChange={({ target }) => {
                setRole(target.value);
                setOpponent("");
              }}
            >
              {arena.roles.map((each) => (
                <option key={each}>{each}</option>
              ))}
            </select>
          </Field>
        )}
        <OpponentField role={role} value={opponent} onChange={({ target }) => setOpponent(target.value)} />
      </Form>
    </Card>
  );
}

/** Captions speak of every seat in the third person. */
function asSeen({ seats: given, reason, ...state }: HandState): HandState {
  const seats = given.map((seat, index) => (index === state.seat ? { ...seat, name: "Your side" } : seat));
  return { ...state, seats, reason: reason && withNames(reason, seats) };
}

function Table({ path }: { path: string }) {
  const game = useGame().id;
  const hand = useGet<HandGame>(path, {
    refetchInterval: ({ state }) => state.data && POLL_MS[state.data.status],
  });
  return (
    <Loaded query={hand}>
      {({ status, turn, state: stored }) => {
        const state = stored && asSeen(stored);
        if (status === "finished" && state)
          return (
            <>
              <Replay
                game={{ ...state, game, seats: state.seats as ViewedSeat[] }}
                startAt={state.moves.length}
                hasPageKeys
              />
              <NewGame />
            </>
          );
        if (ENDINGS[status])
          return (
            <>
              <p className="notice busy" role="status">
                {ENDINGS[status]}
              </p>
              <NewGame />
            </>
          );
        if (!state)
          return (
            <p className="state" role="status">
              Setting up the game…
            </p>
          );
        return <Turn path={path} turn={turn} state={state} isYours={status === "your-turn"} />;
      }}
    </Loaded>
  );
}

function Turn({
  path,
  turn,
  state,
  isYours,
}: {
  path: string;
  turn: number;
  state: HandState;
  isYours: boolean;
}) {
  const { id, moveHint } = useGame();
  const { seat, seats, moves, view, reply, refusal, makesCalls } = state;
  const draw = useDrawing(id).data?.draw;
  const film = useMemo(() => filmOf(state, draw), [state, draw]);
  // Where a game has fog, the person sees what a bot in their seat would.
  const viewpoint = Math.max(0, film?.viewpoints?.indexOf(labelsOf(seats)[seat] ?? "") ?? 0);
  const frame = useMemo(
    () => orNothing(() => film?.frame(moves.length, viewpoint)),
    [film, moves, viewpoint],
  );
  const [typed, setTyped] = useState("");
  const send = useMutation({
    mutationFn: (move: string) => request<HandGame>("POST", `${path}/moves`, { turn, move }),
    onSuccess(next) {
      queries.setQueryData([path], next);
      setTyped("");
    },
  });
  // A refused move comes back into the box, to be mended.
  const refused = isYours && refusal ? send.variables : undefined;
  useEffect(() => setTyped((text) => text || (refused ?? "")), [refused]);
  const mayMove = isYours && !send.isPending;
  const choices = orNothing(() => (mayMove ? film?.choices?.(seat, viewpoint) : undefined));
  return (
    <div className="viewer">
      <div className="card stage">
        {film && frame && (
          <Scene
            film={film}
            frame={frame}
            glideMs={150}
            choices={choices?.map(({ answer, ...choice }) => ({
              ...choice,
              choose: () => send.mutate(JSON.stringify(answer)),
            }))}
          />
        )}
        <p className="caption">{frame?.caption}</p>
        <details open={!frame || !film?.choices}>
          <summary>What a bot in your seat is shown</summary>
          <Code label="The view">{JSON.stringify(view)}</Code>
        </details>
      </div>
      <Card title={`You are the ${seats[seat]?.role}, in seat ${seat + 1}`}>
        <p role="status">
          {mayMove
            ? `Your turn. ${film?.choices ? "Click a move, or type one." : "Type your move."}`
            : "Waiting…"}
        </p>
        {refusal && isYours && <Failure error={new Error(`${refusal} Have another go.`)} />}
        <Failure error={send.error} />
        {reply !== undefined && (
          <p>
            Your call gave <code>{JSON.stringify(reply)}</code>.
          </p>
        )}
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            if (mayMove) send.mutate(typed);
          }}
        >
          <Field label="Your move" hint={moveHint}>
            <input
              required
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
              autoComplete="off"
              autoCapitalize="none"
            />
          </Field>
          <div className="row">
            <button type="submit" className="primary" aria-busy={!mayMove}>
              Send
            </button>
            {makesCalls && (
              <button type="button" onClick={() => mayMove && send.mutate("")}>
                {seats.length > 1 ? "End my turn" : "End the run"}
              </button>
            )}
            <ActionButton act={() => request("DELETE", path)}>Leave the game</ActionButton>
          </div>
        </form>
      </Card>
    </div>
  );
}
