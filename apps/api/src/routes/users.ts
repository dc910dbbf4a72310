import { Credentials, PageQuery, pageOf, Refusal, SignUp, User } from "@hilltop/contract";
import * as store from "@hilltop/store";
import type { Routes } from "../context.ts";
import { requireOwner, userOf } from "../plugins/auth.ts";
import { asAdmin, asUser, ById } from "./params.ts";

const tags = ["Users"];

export const userRoutes: Routes = (app, { db, signup }) => {
  app.post(
    "/v1/users",
    {
      schema: {
        tags,
        operationId: "signUp",
        summary: "Sign up",
        body: SignUp,
        response: { 201: Credentials },
      },
    },
    async ({ body: { name, invite }, user }, reply) => {
      const needsInvite = signup === "invite" && !user?.admin;
      if (needsInvite && !invite)
        throw new Refusal(403, "Signing up here takes an invite from the host.", "invite");
      const credentials = await db.transaction().execute(async (tx) => {
        const created = await store.createUser(tx, name);
        if (needsInvite && invite && !(await store.redeemInvite(tx, invite, created.id))) {
          throw new Refusal(403, "This invite code is unknown, or has been used.", "invite");
        }
        return created;
      });
      return reply.code(201).send(credentials);
    },
  );

  app.get(
    "/v1/users",
    {
      config: asAdmin,
      schema: {
        tags,
        operationId: "listUsers",
        summary: "List entrants",
        querystring: PageQuery,
        response: { 200: pageOf(User) },
      },
    },
    ({ query }) => store.listUsers(db, query),
  );

  app.get(
    "/v1/users/me",
    {
      config: asUser,
      schema: { tags, operationId: "getMe", summary: "Whose token this is", response: { 200: User } },
    },
    async (request) => userOf(request),
  );

  app.post(
    "/v1/users/:id/token",
    {
      config: asUser,
      schema: {
        tags,
        operationId: "replaceToken",
        summary: "Replace a user's token",
        params: ById,
        response: { 200: Credentials },
      },
    },
    (request) => {
      requireOwner(request, { ownerId: request.params.id });
      return store.replaceToken(db, request.params.id);
    },
  );
};
