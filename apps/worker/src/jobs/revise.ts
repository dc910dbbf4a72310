import { isFrozen, owns, revise } from "@hilltop/contest";
import * as store from "@hilltop/store";
import { apply } from "../contest.ts";
import { gameOf, type Job } from "../context.ts";
import { pauseAfter } from "../pause.ts";

const LEAST_IDLE_MS = 1000;

/** A revision is one transaction, with its bookings, statuses, leaderboards and webhook events. */
export const reviseArena: Job = (context, task) =>
  store.withArena(context.db, task.arenaId, async (tx, arena) => {
    if (!(await store.finishTask(tx, task))) return;
    const startedAt = performance.now();
    await store.finishErasures(tx, arena.id);
    const revised = await revise(
      {
        game: gameOf(context, arena),
        records: store.recordsOf(tx, arena),
        apply: (event) => apply(context, tx, arena.id, event),
      },
      await store.loadContest(tx, arena),
    );
    if (!revised) return;
    const { againInMs, idleInMs, waitingFor, rows } = revised;
    const pauseMs = pauseAfter(performance.now() - startedAt, rows);
    const delayMs =
      againInMs ?? (idleInMs === undefined ? undefined : Math.max(idleInMs, pauseMs, LEAST_IDLE_MS));
    if (delayMs !== undefined) await store.requestRevision(tx, arena.id, delayMs);
    // This step may have dropped the last matches of an erased bot.
    await store.finishErasures(tx, arena.id);
    // A host's webhook may lead to the entrants' chat, and a problem may give a frozen result away. In a bracket, even one's own may.
    if (!arena.heldAt)
      await store.announceProblems(
        tx,
        arena,
        (listener, bot) => owns(listener, bot) || (listener.wantsAllProblems && !isFrozen(arena)),
      );
    await store.updateArena(tx, arena.id, { waitingFor, pauseMs });
  });
