import { type Db, fromNow, type Tx } from "./db/connect.ts";
import { KeyReused } from "./errors.ts";

const KEPT_MS = 7 * 24 * 3600 * 1000;

export interface IdempotencyKey {
  userId: string;
  route: string;
  key: string;
  bodyHash: Buffer;
}

/**
 * Runs `work` in a transaction, unless it has run under this key: then its first answer is returned.
 * The key is written first, so a concurrent twin waits for the outcome. A refusal leaves no key behind.
 * `lock` runs before even that, for a lock that must be taken ahead of any on the user.
 */
export function runOnce<Answer>(
  db: Db,
  key: IdempotencyKey | undefined,
  work: (tx: Tx) => Promise<Answer>,
  lock?: (tx: Tx) => Promise<unknown>,
): Promise<Answer> {
  return db.transaction().execute(async (tx) => {
    await lock?.(tx);
    if (!key) return work(tx);
    const { bodyHash, ...identity } = key;
    const first = await tx
      .insertInto("idempotencyKeys")
      .values(key)
      .onConflict((conflict) => conflict.columns(["userId", "route", "key"]).doUpdateSet({ key: key.key }))
      .returning(["bodyHash", "response"])
      .executeTakeFirstOrThrow();
    if (!first.bodyHash.equals(bodyHash)) {
      throw new KeyReused("This Idempotency-Key was used with another body.", "Idempotency-Key");
    }
    if (first.response !== null) return first.response as Answer;

    const answer = await work(tx);
    await tx
      .updateTable("idempotencyKeys")
      .set({ response: JSON.stringify(answer) })
      .where((where) => where.and(identity))
      .execute();
    return answer;
  });
}

export async function forgetOldIdempotencyKeys(db: Db): Promise<void> {
  await db.deleteFrom("idempotencyKeys").where("createdAt", "<", fromNow(-KEPT_MS)).execute();
}
