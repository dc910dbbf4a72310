import type { GameDetail } from "@hilltop/contract";
import type { Draw } from "@hilltop/games/drawing";
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { hasStatus, request } from "../api.ts";
import { Boundary } from "../ui/boundary.tsx";
import { Loaded } from "../ui/states.tsx";
import type { ViewedGame } from "./film.ts";
import { Viewer, type ViewerProps } from "./viewer.tsx";

async function loadDrawing(game: string): Promise<{ draw?: Draw }> {
  try {
    const { drawing } = await request<GameDetail>("GET", `/games/${game}`);
    return drawing ? { draw: (await import(/* @vite-ignore */ drawing)).draw } : {};
  } catch (error) {
    // The replays of a game that the server no longer has can still be read.
    if (hasStatus(error, 404)) return {};
    throw error;
  }
}

export const useDrawing = (game: string): UseQueryResult<{ draw?: Draw }> =>
  useQuery({ queryKey: ["drawing", game], queryFn: () => loadDrawing(game), staleTime: "static" });

/** The viewer, with the drawing that the server has for the game. */
export function Replay(props: Omit<ViewerProps<ViewedGame & { game: string }>, "draw">) {
  return (
    <Loaded query={useDrawing(props.game.game)}>
      {({ draw }) => (
        <Boundary>
          <Viewer {...props} draw={draw} />
        </Boundary>
      )}
    </Loaded>
  );
}
