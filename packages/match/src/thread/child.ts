// The thread that referees a host's own game, one game at a time.
import { parentPort, workerData } from "node:worker_threads";
import { completeGame } from "@hilltop/games/own/complete";
import { describeError } from "@hilltop/games/own/describe-error";
import type { Bot, TurnResult } from "@hilltop/sandbox";
import { playGame } from "../game.ts";
import type { ParentMessage, Request, ThreadMessage } from "./messages.ts";

const send = (message: ThreadMessage): void => parentPort?.postMessage(message);
const fail = (error: unknown): void => send({ type: "failed", reason: describeError(error) });

process.on("uncaughtException", fail);
const module = new URL(workerData);
const exported = await import(module.href);
const game = completeGame(exported.default, { folder: module, drawing: exported.draw && module });

class RemoteBot implements Bot {
  log = "";
  reply = Promise.withResolvers<TurnResult | undefined>();
  readonly #seat: number;

  constructor(seat: number) {
    this.#seat = seat;
  }

  async newGame(seed: string, { newProcess = false } = {}): Promise<void> {
    await this.#request({ seed, newProcess });
  }

  turn: Bot["turn"] = async (first, follow) => {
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

let bots: RemoteBot[] = [];
parentPort?.on("message", (message: ParentMessage) => {
  if (message.type === "reply") {
    const bot = bots[message.seat] as RemoteBot;
    bot.log = message.log;
    bot.reply.resolve(message.result);
    return;
  }
  bots = message.seats.map((_, seat) => new RemoteBot(seat));
  const entrants = message.seats.map((seat, index) => ({ ...seat, bot: bots[index] as RemoteBot }));
  playGame(game, entrants, message.settings, message.seed)
    .then((played) => send({ type: "played", game: played }))
    .catch(fail);
});
send({ type: "ready" });
