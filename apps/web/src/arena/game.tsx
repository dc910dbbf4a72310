import type { GameDetail } from "@hilltop/contract";
import type { UseQueryResult } from "@tanstack/react-query";
import { createContext, type ReactNode, use } from "react";
import { hasStatus, useGet } from "../api.ts";
import { Empty, Loaded } from "../ui/states.tsx";
import { useArena } from "./layout.tsx";

const GameContext = createContext<GameDetail | null>(null);

export const useGameQuery = (id: string | undefined): UseQueryResult<GameDetail> =>
  useGet(`/games/${id}`, { enabled: !!id, staleTime: "static" });

/** The arena's game, within `WithGame`. */
export const useGame = (): GameDetail => use(GameContext) as GameDetail;

/** For the parts of an arena that need its game. The rest can be read after a host has taken the game away. */
export function WithGame({ children }: { children: ReactNode }) {
  const game = useGameQuery(useArena().arena.game);
  if (hasStatus(game.error, 404)) return <Empty>This server no longer has this arena's game.</Empty>;
  return <Loaded query={game}>{(data) => <GameContext value={data}>{children}</GameContext>}</Loaded>;
}
