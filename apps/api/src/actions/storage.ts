import { Refusal, type User, uploadLimits } from "@hilltop/contract";
import type { Source } from "@hilltop/sandbox";
import * as store from "@hilltop/store";
import { may } from "../access.ts";
import type { Context } from "../context.ts";
import { shareReads } from "../share-reads.ts";

const MEGABYTE = 2 ** 20;

/** What an upload is checked against, of the server as a whole. */
export interface Capacity {
  workers: store.WorkerProfile[];
  storedBytes: number;
}

/** The total takes a look at every program, so uploads that come together share one reading. */
export function capacityReader({ db }: Context): () => Promise<Capacity> {
  const read = shareReads(async () => ({
    workers: await store.liveWorkers(db),
    storedBytes: await store.storageUsed(db),
  }));
  return () => read("");
}

/** Refuses an upload that would take its owner past their quota, or the server past its cap. The admin has no quota. */
export async function requireRoom(
  tx: store.Tx,
  { storageMb }: Context,
  { id, sourceMb }: store.ArenaRow,
  user: User,
  { files }: Source,
  { storedBytes }: Capacity,
): Promise<void> {
  const isAdmin = may({ user }, "administer");
  if (!isAdmin) await store.lockUploaders(tx, user.id, id);
  const [own, added] = [isAdmin ? 0 : await store.storageUsed(tx, user.id), store.bytesOf(files)];
  const quotaMb = storageMb.user + uploadLimits(sourceMb).extraStorageMb;
  if (!isAdmin && own + added > quotaMb * MEGABYTE) {
    throw new Refusal(
      413,
      `Your uploads take ${(own / MEGABYTE).toFixed(1)} MB, and this one would take you past your ${quotaMb} MB. ` +
        "Delete your rejected versions, wait a day for your tries to go, or ask the host for more room.",
    );
  }
  if (storedBytes + added > storageMb.server * MEGABYTE) {
    throw new Refusal(
      507,
      "This server has no room for more uploads. Its host can raise HILLTOP_STORAGE_MB.",
    );
  }
}
