// The thread that referees a host's own game, one game at a time.
import { existsSync, realpathSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { completeGame } from "@hilltop/games/own/complete";
import { describeError } from "@hilltop/games/own/describe-error";
import type { Turn, TurnResult } from "@hilltop/sandbox";
import { playGame } from "../game.ts";
import type { Player } from "../player.ts";
import { endChildren, presentChildren, watchChildren } from "./children.ts";
import type { ParentMessage, Reply, Request, ThreadMessage } from "./messages.ts";

const OWN_FOLDER = "/proc/thread-self";

const send = (message: ThreadMessage): void => parentPort?.postMessage(message);
const fail = (error: unknown): void => send({ type: "failed", reason: describeError(error) });

process.on("uncaughtException", fail);
watchChildren();
const module = new URL(workerData);
const exported = await import(module.href);
const game = completeGame(exported.default, { module, folder: module, drawing: exported.draw && module });

/** What the module has started as it loaded serves all games, and ends with the thread. */
const helpers = presentChildren();

const unsent: Request[] = [];
const sendRequests = (): void => send(JSON.stringify(unsent.splice(0)));

/** Whether `other` has the same value for each field of `turn`, apart from the input. */
function agrees(turn: Turn, other: Turn): boolean {
  for (const key in turn)
    if (key !== "input" && turn[key as keyof Turn] !== other[key as keyof Turn]) return false;
  return true;
}

/** Stands in for a player that is with the parent. */
class RemotePlayer implements Player {
  readonly style: Player["style"];
  readonly clock: Player["clock"];
  readonly nullName: Player["nullName"];
  log = "";
  #reply = Promise.withResolvers<TurnResult | undefined>();
  readonly #seat: number;
  #lastTurn: Turn | undefined;

  constructor(seat: number, { style, clock, nullName }: Pick<Player, "style" | "clock" | "nullName">) {
    this.style = style;
    this.clock = clock;
    this.nullName = nullName;
    this.#seat = seat;
  }

  async newGame(seed: string, { newProcess = false } = {}): Promise<void> {
    await this.#request({ seat: this.#seat, seed, newProcess });
  }

  turn: Player["turn"] = async (first, follow) => {
    for (let turn = first; ; ) {
      const last = this.#lastTurn;
      this.#lastTurn = turn;
      const isShort = last && agrees(turn, last) && agrees(last, turn);
      const request: Request = isShort ? [this.#seat, turn.input] : { seat: this.#seat, turn };
      const result = (await this.#request(request)) as TurnResult;
      const next = "answer" in result ? follow?.(result) : undefined;
      if (!next) return result;
      turn = next;
    }
  };

  receive(result: TurnResult | undefined, log = this.log): void {
    this.log = log;
    this.#reply.resolve(result);
  }

  #request(request: Request): Promise<TurnResult | undefined> {
    this.#reply = Promise.withResolvers();
    // This runs after the promises that are ready now, so by then every seat that is asked at once has been.
    if (unsent.push(request) === 1) queueMicrotask(() => process.nextTick(sendRequests));
    return this.#reply.promise;
  }
}

let players: RemotePlayer[] = [];
parentPort?.on("message", (message: ParentMessage) => {
  if (typeof message === "string") {
    for (const reply of JSON.parse(message) as Reply[]) {
      if (Array.isArray(reply)) players[reply[0]]?.receive({ answer: reply[1], cpuMs: reply[2] });
      else players[reply.seat]?.receive(reply.result, reply.log);
    }
  } else if (message.type === "stop") {
    void endChildren().then(() => process.exit());
  } else {
    players = message.players.map((player, seat) => new RemotePlayer(seat, player));
    playGame(game, players, message.setup)
      .then(async ({ budgetLeftMs, ...played }) =>
        send({
          type: "played",
          json: JSON.stringify(played),
          budgetLeftMs,
          isSpent: await endChildren(helpers),
        }),
      )
      .catch(fail);
  }
});
send({ type: "ready", folder: existsSync(OWN_FOLDER) ? realpathSync(OWN_FOLDER) : undefined });
