// A quick bot spends most of a move waiting for the pipe. Here one process plays several games at once, and the
// turns that are waiting go to it together, as one batch.
import { type BatchedTurn, type BotProcess, Log, type Turn, type TurnResult } from "@hilltop/sandbox";
import type { Player } from "./player.ts";

interface WaitingTurn extends PromiseWithResolvers<TurnResult> {
  message: BatchedTurn;
  turn: Turn;
  log: Log;
}

/**
 * Returns a player for each of `games` games, which all share the bot's process. None of them ever reports a fault,
 * since the sharing may be its cause. Their turns reject instead, and those games must be played again one by one.
 */
export async function shareProcess(bot: BotProcess, games: number): Promise<Player[]> {
  await bot.newGame("", { allowsLeftovers: true });
  // While half of the games are with this bot, the other half are with its opponent, so both work at once.
  const batchSize = Math.ceil(games / 2);
  const waiting: WaitingTurn[] = [];
  let isSending = false;
  let failure: unknown;

  const sendWaiting = async (): Promise<void> => {
    while (waiting.length > 0) {
      const batch = waiting.splice(0, batchSize);
      try {
        if (failure) throw failure;
        await send(bot, batch);
      } catch (error) {
        failure = error;
        for (const { reject } of batch) reject(error);
      }
    }
    isSending = false;
  };

  return Array.from({ length: games }, (_, game): Player => {
    const log = new Log();
    let unsentSeed: string | undefined;
    return {
      style: bot.style,
      nullName: bot.nullName,
      clock: { rechecksTimeouts: false },
      get log() {
        return log.text;
      },
      async newGame(seed) {
        unsentSeed = seed;
      },
      turn(turn, follow) {
        if (follow || turn.isForCopies)
          return Promise.reject(new Error("A batch carries only single turns."));
        const message: BatchedTurn = unsentSeed ? [game, turn.input, unsentSeed] : [game, turn.input];
        unsentSeed = undefined;
        const { promise, resolve, reject } = Promise.withResolvers<TurnResult>();
        waiting.push({ promise, resolve, reject, message, turn, log });
        // By the next turn of the event loop, every game that can go on has asked.
        if (!isSending) setImmediate(sendWaiting);
        isSending = true;
        return promise;
      },
    };
  });
}

async function send(bot: BotProcess, batch: readonly WaitingTurn[]): Promise<void> {
  const answers = await bot.batch(
    batch.map(({ message }) => message),
    { cpuMs: Math.max(...batch.map(({ turn }) => turn.cpuMs)), moveCpuMs: batch[0]?.turn.moveCpuMs },
  );
  for (const [index, { resolve, turn, log }] of batch.entries()) {
    const [answer, microseconds = 0, text] = answers[index] ?? [];
    const cpuMs = microseconds / 1000;
    if (answer === undefined || cpuMs > turn.cpuMs)
      throw new Error("A turn of a batch got no answer in time.");
    if (text) log.append(text);
    resolve({ answer, cpuMs });
  }
}
