// The thread that referees a host's own game, one game at a time.
import { parentPort, workerData } from "node:worker_threads";
import { completeGame } from "@hilltop/games/own/complete";
import { describeError } from "@hilltop/games/own/describe-error";
import type { TurnResult } from "@hilltop/sandbox";
import { playGame } from "../game.ts";
import type { Player } from "../player.ts";
import type { ParentMessage, Request, ThreadMessage } from "./messages.ts";

const send = (message: ThreadMessage): void => parentPort?.postMessage(message);
const fail = (error: unknown): void => send({ type: "failed", reason: describeError(error) });

process.on("uncaughtException", fail);
const module = new URL(workerData);
const exported = await import(module.href);
const game = completeGame(exported.default, { module, folder: module, drawing: exported.draw && module });

/** Stands in for a player that is with the parent. */
class RemotePlayer implements Player {
  readonly style: Player["style"];
  readonly clock: Player["clock"];
  log = "";
  reply = Promise.withResolvers<TurnResult | undefined>();
  readonly #seat: number;

  constructor(seat: number, { style, clock }: Pick<Player, "style" | "clock">) {
    this.style = style;
    this.clock = clock;
    this.#seat = seat;
  }

  async newGame(seed: string, { newProcess = false } = {}): Promise<void> {
    await this.#request({ seed, newProcess });
  }

  turn: Player["turn"] = async (first, follow) => {
    for (let turn = first; ; ) {
      const result = (await this.#request({ turn })) as TurnResult;
      const next = "answer" in result ? follow?.(result) : undefined;
      if (!next) return result;
      turn = next;
    }
  };

  #request(request: Request): Promise<TurnResult | undefined> {
    this.reply = Promise.withResolvers();
    send({ type: "request", seat: this.#seat, request });
    return this.reply.promise;
  }
}

let players: RemotePlayer[] = [];
parentPort?.on("message", (message: ParentMessage) => {
  if (message.type === "reply") {
    const player = players[message.seat] as RemotePlayer;
    player.log = message.log;
    player.reply.resolve(message.result);
    return;
  }
  players = message.players.map((player, seat) => new RemotePlayer(seat, player));
  playGame(game, players, message.settings, message.seed, message.budgetMs)
    .then((played) => send({ type: "played", game: played }))
    .catch(fail);
});
send({ type: "ready" });
