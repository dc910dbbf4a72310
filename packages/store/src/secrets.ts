import { createHash, randomBytes } from "node:crypto";

export function makeSecret(prefix: string): string {
  return `${prefix}_${randomBytes(24).toString("base64url")}`;
}

/** Our secrets are long and random, so a fast hash without salt is enough. */
export function hashSecret(secret: string): Buffer {
  return createHash("sha256").update(secret).digest();
}
