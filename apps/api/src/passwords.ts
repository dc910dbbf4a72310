import { LIMITS, Refusal } from "@hilltop/contract";
import * as store from "@hilltop/store";
import { hash, verify } from "@node-rs/argon2";
import type { FastifyReply } from "fastify";
import { networkOf } from "./plugins/rate-limits.ts";

/** Keyboards type one accented letter in different ways. */
export const hashPassword = (password: string): Promise<string> => hash(password.normalize("NFKC"));

/** The account with this name and password, if there is one. Each wrong one counts toward the limit on guessing. */
export async function checkPassword(
  db: store.Db,
  reply: FastifyReply,
  name: string,
  password: string,
): Promise<store.AccountRow | undefined> {
  const network = networkOf(reply.request);
  if (!(await db.transaction().execute((tx) => store.countGuess(tx, name, network)))) {
    reply.header("retry-after", LIMITS.guessingMs / 1000);
    throw new Refusal(
      429,
      `There have been too many wrong passwords for this name. Try again in ${LIMITS.guessingMs / 60_000} minutes.`,
    );
  }
  const account = await store.findAccountNamed(db, name);
  // A name without a password takes as long as a wrong password does.
  if (!account?.passwordHash) return void (await hashPassword(password));
  if (!(await verify(account.passwordHash, password.normalize("NFKC")))) return undefined;
  await store.forgiveGuesses(db, name, network);
  return account;
}
