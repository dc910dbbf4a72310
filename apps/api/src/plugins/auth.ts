import { timingSafeEqual } from "node:crypto";
import { Refusal, type User } from "@hilltop/contract";
import { builtInUser, findUserByToken, hashSecret } from "@hilltop/store";
import type { FastifyRequest } from "fastify";
import type { App, Context } from "../context.ts";

declare module "fastify" {
  interface FastifyRequest {
    user: User | null;
  }
  interface FastifyContextConfig {
    /** Who may call the route. Anyone, by default. */
    access?: "user" | "admin";
  }
}

/** Decides before the body is read, so that a stranger can't make us parse one. */
export async function authenticate(app: App, { db, adminToken }: Context): Promise<void> {
  const admin = await builtInUser(db, "admin");
  const adminHash = hashSecret(adminToken);

  app.decorateRequest("user", null);
  app.addHook("onRequest", async (request) => {
    const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
    if (!token) return;
    request.user = timingSafeEqual(hashSecret(token), adminHash)
      ? admin
      : ((await findUserByToken(db, token)) ?? null);
  });
  // After the rate limit's hook, so that guessing tokens counts against it.
  app.addHook("preParsing", async (request) => {
    const { access } = request.routeOptions.config;
    if (!access && !/^Bearer\b/i.test(request.headers.authorization ?? "")) return;
    if (!userOf(request).admin && access === "admin") throw new Refusal(403, "Only the admin may do this.");
  });
}

export function userOf(request: FastifyRequest): User {
  if (request.user) return request.user;
  throw new Refusal(
    401,
    request.headers.authorization
      ? "This token is unknown, or has been replaced. The header is `Authorization: Bearer TOKEN`."
      : "This needs the header `Authorization: Bearer TOKEN`. POST /v1/users gives you a token.",
  );
}

export function owns(user: User | null, { ownerId }: { ownerId: string | null }): boolean {
  return user !== null && (user.admin || user.id === ownerId);
}

export function requireOwner(request: FastifyRequest, thing: { ownerId: string }): void {
  if (!owns(request.user, thing)) throw new Refusal(403, "Only its owner or the admin may do this.");
}
