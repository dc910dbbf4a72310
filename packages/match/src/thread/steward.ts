import type { Turn, TurnResult } from "@hilltop/sandbox";
import type { Player } from "../player.ts";
import type { Reply, Request } from "./messages.ts";

/**
 * Passes the requests of a referee's thread to the player in one seat. It remembers the seat's last turn and log, which the
 * short forms of those messages leave out.
 */
export class Steward {
  readonly #player: Player;
  readonly #seat: number;
  #lastTurn!: Turn;
  #sentLog = "";

  constructor(player: Player, seat: number) {
    this.#player = player;
    this.#seat = seat;
  }

  carryOut(request: Request): Promise<TurnResult | undefined> {
    if ("seed" in request) return this.#player.newGame(request.seed, request).then(() => undefined);
    this.#lastTurn = "turn" in request ? request.turn : { ...this.#lastTurn, input: request[1] };
    return this.#player.turn(this.#lastTurn);
  }

  replyOf(result: TurnResult | undefined): Reply {
    const [seat, { log }] = [this.#seat, this.#player];
    if (log !== this.#sentLog) {
      this.#sentLog = log;
      return { seat, result, log };
    }
    return result && "answer" in result && !result.sleptMs
      ? [seat, result.answer, result.cpuMs]
      : { seat, result };
  }
}
