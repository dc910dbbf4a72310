import type { GameDetail, PlayedGame } from "@hilltop/contract";
import type { Draw } from "@hilltop/games/drawing";
import { useQuery } from "@tanstack/react-query";
import { request } from "../api.ts";
import { Boundary } from "../ui/boundary.tsx";
import { Loaded } from "../ui/states.tsx";
import { Viewer, type ViewerProps } from "./viewer.tsx";

async function loadDrawing({ game }: PlayedGame): Promise<{ draw?: Draw }> {
  const { drawing } = await request<GameDetail>("GET", `/games/${game}`);
  return drawing ? { draw: (await import(/* @vite-ignore */ drawing)).draw } : {};
}

/** The viewer, with the drawing that the server has for the game. */
export function Replay(props: Omit<ViewerProps<PlayedGame>, "draw">) {
  const drawing = useQuery({
    queryKey: ["drawing", props.game.game],
    queryFn: () => loadDrawing(props.game),
    staleTime: "static",
  });
  return (
    <Loaded query={drawing}>
      {({ draw }) => (
        <Boundary>
          <Viewer {...props} draw={draw} />
        </Boundary>
      )}
    </Loaded>
  );
}
