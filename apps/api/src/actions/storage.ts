import { Refusal, type User, uploadLimits } from "@hilltop/contract";
import type { Source } from "@hilltop/sandbox";
import * as store from "@hilltop/store";
import { may } from "../access.ts";
import type { Context } from "../context.ts";

const MEGABYTE = 2 ** 20;

/** Refuses an upload that would take its owner past their quota, or the server past its cap. The admin has no quota. */
export async function requireRoom(
  tx: store.Tx,
  { storageMb }: Context,
  { sourceMb }: store.ArenaRow,
  user: User,
  { files }: Source,
): Promise<void> {
  const [{ own, all }, added] = [await store.storageUsed(tx, user.id), store.bytesOf(files)];
  const quotaMb = storageMb.user + uploadLimits(sourceMb).extraStorageMb;
  if (!may({ user }, "administer") && own + added > quotaMb * MEGABYTE) {
    throw new Refusal(
      413,
      `Your uploads take ${(own / MEGABYTE).toFixed(1)} MB, and this one would take you past your ${quotaMb} MB. ` +
        "Delete your rejected versions, wait a day for your tries to go, or ask the host for more room.",
    );
  }
  if (all + added > storageMb.server * MEGABYTE) {
    throw new Refusal(
      507,
      "This server has no room for more uploads. Its host can raise HILLTOP_STORAGE_MB.",
    );
  }
}
