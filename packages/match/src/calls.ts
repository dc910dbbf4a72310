// The referee's side of a bot that acts through calls. The bot's side is the sandbox's `calls/binding.ts`.
import { IllegalMove, type Seat, type TurnEnd } from "@hilltop/games";
import { parseFault } from "@hilltop/sandbox";
import { readJson } from "./dialect.ts";
import { reasonOf } from "./safe-json.ts";
import type { Timekeeper } from "./timekeeper.ts";
import type { Charge } from "./types.ts";

/** How the turn ended: in order, with a fault, or with an uncaught error that the game lets a bot survive. */
type Ending = TurnEnd | Charge | { survived: Charge };

/** Plays one turn, as `Seat.run` describes. */
export async function playCalls(
  timekeeper: Timekeeper,
  ...[view, serve, open]: Parameters<Seat["run"]>
): Promise<Ending> {
  let ending: Ending = "stopped";
  const reply = (answer: string): string | undefined => {
    if (!answer.startsWith("?")) {
      ending = answer.startsWith("error ")
        ? { survived: parseFault(answer.slice("error ".length)) }
        : "returned";
      return undefined;
    }
    try {
      const value = serve(readJson(answer.slice(1)));
      return value === undefined ? undefined : `!${JSON.stringify(value)}`;
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      ending = { kind: "illegal-move", message: reasonOf(error) };
      return undefined;
    }
  };
  const result = await timekeeper.converse(JSON.stringify(view), reply, open?.cpuMs);
  if (!("fault" in result)) return ending;
  if (!open || result.fault.kind !== "timeout") return result.fault;
  return result.isOverLimit ? "time" : "idle";
}
