import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Game } from "@hilltop/games";
import type { PlayedGame } from "../game.ts";
import type { Player } from "../player.ts";
import type { GameSetup } from "../types.ts";
import type { ParentMessage, Reply, Request, ThreadMessage } from "./messages.ts";

/** How long a referee may go without a question to a bot. */
const PATIENCE_SECONDS = 5;
const HEAP_MB = 512;
/** How long a thread gets to end its child processes in order, before it is stopped. */
const STOP_MS = 500;

/** The threads that are waiting for their next game, by the game's module. */
const idle = new Map<string, Worker[]>();

/** `playGame` for a host's own game: a referee that loops, waits for ever or exits ends only its thread. */
export async function playInThread(
  game: Game,
  players: readonly Player[],
  setup: GameSetup,
): Promise<PlayedGame> {
  const module = String(game.module);
  const thread = idle.get(module)?.pop() ?? (await startThread(module));
  const send = (message: ParentMessage): void => thread.postMessage(message);
  const { promise, resolve, reject } = Promise.withResolvers<Extract<ThreadMessage, { type: "played" }>>();
  let [openRequests, silentSeconds] = [0, 0];

  const sentLogs = players.map(() => "");
  const unsent: Reply[] = [];
  const sendReplies = (): void => void (unsent.length > 0 && send(JSON.stringify(unsent.splice(0))));

  const serve = async (request: Request): Promise<void> => {
    const { seat } = request;
    const player = players[seat] as Player;
    openRequests++;
    const result =
      "turn" in request
        ? await player.turn(request.turn)
        : void (await player.newGame(request.seed, request));
    [openRequests, silentSeconds] = [openRequests - 1, 0];
    const { log } = player;
    unsent.push({ seat, result, log: log === sentLogs[seat] ? undefined : log });
    sentLogs[seat] = log;
    // A referee may want to go on with the quick bots, so their replies wait only a moment for the others.
    if (openRequests === 0) sendReplies();
    else if (unsent.length === 1) setTimeout(sendReplies, 1);
  };
  const onMessage = (message: ThreadMessage): void => {
    if (typeof message === "string") for (const request of JSON.parse(message)) serve(request).catch(reject);
    else if (message.type === "played") resolve(message);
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
    players: players.map(({ style, clock, nullName }) => ({ style, clock, nullName })),
    setup,
  });
  try {
    const { game: played, isSpent } = await promise;
    if (isSpent) await stopThread(thread);
    else idle.set(module, [...(idle.get(module) ?? []), thread]);
    return played;
  } catch (error) {
    await stopThread(thread);
    throw error;
  } finally {
    clearInterval(watch);
    thread.off("message", onMessage).off("error", reject).off("exit", onExit).unref();
  }
}

async function stopThread(thread: Worker): Promise<void> {
  if (thread.threadId === -1) return;
  thread.postMessage({ type: "stop" } satisfies ParentMessage);
  await once(thread, "exit", { signal: AbortSignal.timeout(STOP_MS) }).catch(() => thread.terminate());
}

async function startThread(module: string): Promise<Worker> {
  const resourceLimits = { maxOldGenerationSizeMb: HEAP_MB };
  const thread = new Worker(new URL("child.ts", import.meta.url), { workerData: module, resourceLimits });
  thread.on("error", () => {});
  thread.on("exit", () => idle.set(module, idle.get(module)?.filter((other) => other !== thread) ?? []));
  const [first]: ThreadMessage[] = await once(thread, "message");
  if (typeof first === "object" && first.type === "failed") throw new Error(first.reason);
  return thread;
}
