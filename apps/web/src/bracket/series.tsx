// A series, game by game. Nothing says how a game or the series ends until the viewer has got there.
import type { MatchDetail, Pairing, PlayedGame } from "@hilltop/contract";
import { describePairing } from "@hilltop/contract/pairings";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link, useParams, useSearchParams } from "react-router";
import { request, useGet } from "../api.ts";
import { useArena } from "../arena/layout.tsx";
import { Replay } from "../replay/replay.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useBracket } from "./page.tsx";

export function SeriesTab() {
  const { round, place } = useParams();
  return (
    <Loaded query={useBracket()}>
      {({ rounds }) => {
        const { name = "", pairings } = rounds[Number(round) - 1] ?? {};
        const pairing = pairings?.[Number(place) - 1];
        return pairing?.decidedBy && pairing.matches.length > 0 ? (
          <Series name={name} pairing={pairing} />
        ) : (
          <Empty>This series can't be watched yet.</Empty>
        );
      }}
    </Loaded>
  );
}

function Series({ name, pairing }: { name: string; pairing: Pairing }) {
  const matches = useQuery({
    queryKey: ["series", pairing.matches],
    queryFn: () => Promise.all(pairing.matches.map((id) => request<MatchDetail>("GET", `/matches/${id}`))),
  });
  return <Loaded query={matches}>{(all) => <Watching {...{ name, pairing }} matches={all} />}</Loaded>;
}

function Watching({ name, pairing, matches }: { name: string; pairing: Pairing; matches: MatchDetail[] }) {
  const [{ path: arenaPath }, [search, setSearch]] = [useArena(), useSearchParams()];
  const games = matches.flatMap(({ id, games, bots }) =>
    Array.from({ length: games }, (_, index) => {
      const winners = bots.filter(({ ranks }) => ranks[index] === 1);
      return {
        path: `/matches/${id}/games/${index + 1}`,
        winner: winners.length === 1 ? winners[0]?.botId : null,
      };
    }),
  );
  const number = Math.max(1, Math.min(games.length, Number.parseInt(search.get("game") ?? "", 10) || 1));
  const [endedNumber, setEnded] = useState(0);
  const seen = games.slice(0, endedNumber === number ? number : number - 1);
  const path = games[number - 1]?.path ?? "";
  const turnTo = (game: number, label: string) => (
    <button type="button" onClick={() => setSearch({ game: `${game}` })}>
      {label}
    </button>
  );
  return (
    <>
      <header className="row">
        <Link to={`${arenaPath}/bracket`}>← {name}</Link>
        <h2 className="grow" role="status">
          {pairing.bots.map(({ name }) => name).join(" v ")}:{" "}
          {pairing.bots.map(({ botId }) => seen.filter(({ winner }) => winner === botId).length).join("–")}
          {seen.length === games.length && <small>{describePairing(pairing)}</small>}
        </h2>
        {number > 1 && turnTo(number - 1, "Previous game")}
        <Link to={path}>Game {number}</Link>
        {number < games.length && turnTo(number + 1, "Next game")}
      </header>
      <Loaded query={useGet<PlayedGame>(path)}>
        {(game) => <Replay key={path} game={game} hasPageKeys onEnd={() => setEnded(number)} />}
      </Loaded>
    </>
  );
}
