import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Game } from "@hilltop/games";
import type { PlayedGame } from "../game.ts";
import type { Player } from "../player.ts";
import type { GameSetup } from "../types.ts";
import { familyOf, killAll } from "./family.ts";
import type { ParentMessage, Reply, Request, ThreadMessage } from "./messages.ts";
import { Steward } from "./steward.ts";

/** How long a referee may go without a question to a bot. */
const PATIENCE_SECONDS = 5;
const HEAP_MB = 512;
/** How long a thread gets to end its child processes in order, before it is stopped. */
const STOP_MS = 500;

/** The threads that are waiting for their next game, by the game's module. */
const idle = new Map<string, Worker[]>();
/** Each thread's folder under /proc, which lists the processes that it has started. */
const procFolders = new WeakMap<Worker, string | undefined>();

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

  const stewards = players.map((player, seat) => new Steward(player, seat));
  const unsent: Reply[] = [];
  const sendReplies = (): void => void (unsent.length > 0 && send(JSON.stringify(unsent.splice(0))));

  const serve = async (request: Request): Promise<void> => {
    openRequests++;
    const steward = stewards[Array.isArray(request) ? request[0] : request.seat] as Steward;
    unsent.push(steward.replyOf(await steward.carryOut(request)));
    [openRequests, silentSeconds] = [openRequests - 1, 0];
    // Replies that arrive in one turn of the event loop share a message. None waits for a slow bot, since the referee may go on without it.
    if (openRequests === 0) sendReplies();
    else if (unsent.length === 1) setImmediate(sendReplies);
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
    const { json, budgetLeftMs, isSpent } = await promise;
    if (isSpent) await stopThread(thread);
    else idle.set(module, [...(idle.get(module) ?? []), thread]);
    return { ...JSON.parse(json), budgetLeftMs };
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
  await once(thread, "exit", { signal: AbortSignal.timeout(STOP_MS) }).catch(async () => {
    const folder = procFolders.get(thread);
    const family = folder ? await familyOf(folder) : [];
    const terminated = thread.terminate();
    killAll(family);
    await terminated;
  });
}

async function startThread(module: string): Promise<Worker> {
  const resourceLimits = { maxOldGenerationSizeMb: HEAP_MB };
  const thread = new Worker(new URL("child.ts", import.meta.url), { workerData: module, resourceLimits });
  thread.on("error", () => {});
  thread.on("exit", () => idle.set(module, idle.get(module)?.filter((other) => other !== thread) ?? []));
  const [first]: ThreadMessage[] = await once(thread, "message");
  if (typeof first === "object" && first.type === "failed") throw new Error(first.reason);
  if (typeof first === "object" && first.type === "ready") procFolders.set(thread, first.folder);
  return thread;
}
