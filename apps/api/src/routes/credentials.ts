import {
  Credential,
  Credentials,
  LIMITS,
  NewPassword,
  NewToken,
  PageQuery,
  pageOf,
  Refusal,
} from "@hilltop/contract";
import * as store from "@hilltop/store";
import { permit } from "../access.ts";
import type { Routes } from "../context.ts";
import { checkPassword, hashPassword } from "../passwords.ts";
import { userOf } from "../plugins/auth.ts";
import { ById, asUser as config, NoContent } from "./params.ts";

const tags = ["Users"];

export const credentialRoutes: Routes = (app, { db }) => {
  for (const [kind, Kind] of [
    ["token", "Token"],
    ["session", "Session"],
  ] as const) {
    app.get(
      `/v1/users/me/${kind}s`,
      {
        config,
        schema: {
          tags,
          operationId: `list${Kind}s`,
          summary: `List your ${kind}s`,
          querystring: PageQuery,
          response: { 200: pageOf(Credential) },
        },
      },
      async (request) => {
        const all = await store.listCredentials(db, userOf(request).id, kind);
        const shown = all.map((each) => ({
          ...each,
          current: each.id === request.bearer?.credentialId,
          createdAt: each.createdAt.toISOString(),
        }));
        return store.pageOfArray(shown, request.query);
      },
    );

    app.delete(
      `/v1/users/me/${kind}s/:id`,
      {
        config,
        schema: {
          tags,
          operationId: `end${Kind}`,
          summary: `End one of your ${kind}s`,
          params: ById,
          response: NoContent,
        },
      },
      async (request, reply) => {
        await store.endCredential(db, { id: request.params.id, userId: userOf(request).id, kind });
        return reply.code(204).send();
      },
    );
  }

  app.post(
    "/v1/users/me/tokens",
    {
      config,
      schema: {
        tags,
        operationId: "createToken",
        summary: "Make a named API token",
        body: NewToken,
        response: { 201: Credentials },
      },
    },
    async (request, reply) => {
      const [{ id: userId }, { name }] = [await store.findEntrant(db, userOf(request).id), request.body];
      if ((await store.listCredentials(db, userId, "token")).length >= LIMITS.tokensPerUser)
        throw new Refusal(409, `You have ${LIMITS.tokensPerUser} tokens, which is the limit. End one first.`);
      const { id, secret } = await store.addCredential(db, { userId, kind: "token", name });
      return reply.code(201).send({ id, name, token: secret });
    },
  );

  app.post(
    "/v1/users/:id/token",
    {
      config,
      schema: {
        tags,
        operationId: "replaceToken",
        summary: "Replace a user's token",
        description:
          "It ends the token that is named `default`, which signing up gives, and makes another. Other tokens stay.",
        params: ById,
        response: { 200: Credentials },
      },
    },
    async (request) => {
      permit(request, "manageAccount", { ownerId: request.params.id });
      const { id, name } = await store.findEntrant(db, request.params.id);
      const first = { userId: id, kind: "token", name: store.FIRST_TOKEN } as const;
      return db.transaction().execute(async (tx) => {
        await store.endCredentials(tx, first);
        return { id, name, token: (await store.addCredential(tx, first)).secret };
      });
    },
  );

  app.put(
    "/v1/users/me/password",
    {
      config,
      schema: {
        tags,
        operationId: "setPassword",
        summary: "Set or change your password",
        description: "Your other sessions end.",
        body: NewPassword,
        response: NoContent,
      },
    },
    async (request, reply) => {
      const { id: userId, name, hasPassword } = await store.findEntrant(db, userOf(request).id);
      if (hasPassword && !(await checkPassword(db, reply, name, request.body.current ?? "")))
        throw new Refusal(403, "Your present password is wrong.", "current");
      await store.updateUser(db, userId, { passwordHash: await hashPassword(request.body.password) });
      await store.endCredentials(db, { userId, kind: "session" }, request.bearer?.credentialId);
      return reply.code(204).send();
    },
  );
};
