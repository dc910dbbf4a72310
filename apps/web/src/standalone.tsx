// The page that `hilltop play` writes: the viewer and its games in one file.
import type { Draw } from "@hilltop/games/drawing";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { scoresOf, scoresToShow, titleOf } from "./format.ts";
import type { ViewedGame } from "./replay/film.ts";
import { Viewer } from "./replay/viewer.tsx";
import "./styles/site.css";

interface Props {
  games: (ViewedGame & { number: number })[];
  draw: Draw | undefined;
}

function Standalone({ games, draw }: Props) {
  const [chosen, choose] = useState(
    Math.max(
      0,
      games.findIndex(({ seats }) => seats.some(({ fault }) => fault)),
    ),
  );
  const game = games[chosen];
  if (!game) return null;
  return (
    <main className="stack">
      <header className="row">
        <h1 className="grow">{titleOf(game.seats)}</h1>
        <select aria-label="Game" value={chosen} onChange={({ target }) => choose(Number(target.value))}>
          {games.map(({ number, seats }, index) => (
            <option key={number} value={index}>
              Game {number}: {scoresOf(scoresToShow(seats))}
            </option>
          ))}
        </select>
      </header>
      <Viewer key={chosen} game={game} draw={draw} hasPageKeys />
    </main>
  );
}

export function showGames(root: HTMLElement, props: Props): void {
  createRoot(root).render(<Standalone {...props} />);
}
