import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Game } from "@hilltop/games";
import type { PlayedGame } from "../game.ts";
import type { Player } from "../player.ts";
import type { MatchSettings } from "../types.ts";
import type { ParentMessage, Request, ThreadMessage } from "./messages.ts";

/** How long a referee may go without a question to a bot. */
const PATIENCE_SECONDS = 5;
const HEAP_MB = 512;

/** The threads that are waiting for their next game, by the game's module. */
const idle = new Map<string, Worker[]>();

/** `playGame` for a host's own game: a referee that loops, waits for ever or exits ends only its thread. */
export async function playInThread(
  game: Game,
  players: readonly Player[],
  settings: MatchSettings,
  seed: string,
  budgetMs?: number,
): Promise<PlayedGame> {
  const module = String(game.module);
  const thread = idle.get(module)?.pop() ?? (await startThread(module));
  const send = (message: ParentMessage): void => thread.postMessage(message);
  const { promise, resolve, reject } = Promise.withResolvers<PlayedGame>();
  let [openRequests, silentSeconds] = [0, 0];

  const serve = async (seat: number, request: Request): Promise<void> => {
    const player = players[seat] as Player;
    openRequests++;
    const result =
      "turn" in request
        ? await player.turn(request.turn)
        : void (await player.newGame(request.seed, request));
    [openRequests, silentSeconds] = [openRequests - 1, 0];
    send({ type: "reply", seat, result, log: player.log });
  };
  const onMessage = (message: ThreadMessage): void => {
    if (message.type === "request") serve(message.seat, message.request).catch(reject);
    else if (message.type === "played") resolve(message.game);
    else if (message.type === "failed") reject(new Error(message.reason));
  };
  const onExit = (): void => reject(new Error("It ended its thread."));
  // Counted in ticks, so that a pause of the whole process isn't taken for a hang.
  const watch = setInterval(() => {
    if (openRequests > 0 || ++silentSeconds <= PATIENCE_SECONDS) return;
    reject(new Error(`It hung: for ${PATIENCE_SECONDS} s it neither asked a bot nor ended the game.`));
  }, 1000);

  thread.on("message", onMessage).on("error", reject).on("exit", onExit);
  send({
    type: "play",
    players: players.map(({ style, clock }) => ({ style, clock })),
    settings,
    seed,
    budgetMs,
  });
  try {
    const played = await promise;
    idle.set(module, [...(idle.get(module) ?? []), thread]);
    return played;
  } catch (error) {
    await thread.terminate();
    throw error;
  } finally {
    clearInterval(watch);
    thread.off("message", onMessage).off("error", reject).off("exit", onExit).unref();
  }
}

async function startThread(module: string): Promise<Worker> {
  const resourceLimits = { maxOldGenerationSizeMb: HEAP_MB };
  const thread = new Worker(new URL("child.ts", import.meta.url), { workerData: module, resourceLimits });
  thread.on("error", () => {});
  thread.on("exit", () => idle.set(module, idle.get(module)?.filter((other) => other !== thread) ?? []));
  const [first]: ThreadMessage[] = await once(thread, "message");
  if (first?.type === "failed") throw new Error(first.reason);
  return thread;
}
