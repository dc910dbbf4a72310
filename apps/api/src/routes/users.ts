import {
  Account,
  Ban,
  Credentials,
  Name,
  PageQuery,
  pageOf,
  Refusal,
  SignInLink,
  SignUp,
  User,
} from "@hilltop/contract";
import * as store from "@hilltop/store";
import { z } from "zod";
import { may, permit } from "../access.ts";
import { addLink, requireSignupAllowed } from "../actions/accounts.ts";
import type { Routes } from "../context.ts";
import { hashPassword } from "../passwords.ts";
import { userOf } from "../plugins/auth.ts";
import { siteUrlOf } from "../plugins/public-path.ts";
import { asAdmin, asUser, ById, NoContent } from "./params.ts";

const tags = ["Users"];

export const userRoutes: Routes = (app, context) => {
  const { db, signup } = context;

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
    async (request, reply) => {
      const { name, invite, password } = request.body;
      const isFree = may(request, "administer");
      if (!isFree) requireSignupAllowed(context, { hasInvite: !!invite });
      const passwordHash = password && (await hashPassword(password));
      const credentials = await db.transaction().execute(async (tx) => {
        const { id } = await store.createUser(tx, name, passwordHash);
        if (signup === "invite" && !isFree && !(await store.redeemInvite(tx, invite ?? "", id))) {
          throw new Refusal(403, "This invite code is unknown, or has been used.", "invite");
        }
        const { secret } = await store.addCredential(tx, {
          userId: id,
          kind: "token",
          name: store.FIRST_TOKEN,
        });
        return { id, name, token: secret };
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
        response: { 200: pageOf(Account) },
      },
    },
    ({ query }) => store.listUsers(db, query),
  );

  app.get(
    "/v1/users/me",
    {
      config: asUser,
      schema: {
        tags,
        operationId: "getMe",
        summary: "Whose token or session this is",
        response: { 200: User },
      },
    },
    async (request) => userOf(request),
  );

  app.get(
    "/v1/users/me/account",
    {
      config: asUser,
      schema: {
        tags,
        operationId: "getAccount",
        summary: "Read how you can sign in",
        response: { 200: Account },
      },
    },
    (request) => store.findAccount(db, userOf(request).id),
  );

  app.get(
    "/v1/users/named",
    {
      config: asUser,
      schema: {
        tags,
        operationId: "findUser",
        summary: "Find a user's id by their exact name",
        querystring: z.strictObject({ name: Name }),
        response: { 200: User },
      },
    },
    async ({ query: { name } }) => {
      const account = await store.findAccountNamed(db, name);
      if (!account) throw new Refusal(404, `Nobody has the name "${name}".`, "name");
      return account;
    },
  );

  app.post(
    "/v1/users/:id/link",
    {
      config: asAdmin,
      schema: {
        tags,
        operationId: "createLink",
        summary: "Make a single-use link that signs a user in",
        params: ById,
        response: { 201: SignInLink },
      },
    },
    async (request, reply) => {
      const { id } = await store.findEntrant(db, request.params.id);
      return reply.code(201).send({ link: await addLink(db, siteUrlOf(context, request), id) });
    },
  );

  app.put(
    "/v1/users/:id/suspension",
    {
      config: asAdmin,
      schema: {
        tags,
        operationId: "suspendUser",
        summary: "Suspend a user",
        description: "Their bots play on. Ban those that shouldn't.",
        params: ById,
        body: Ban,
        response: NoContent,
      },
    },
    async ({ params, body }, reply) => {
      await store.updateUser(db, (await store.findEntrant(db, params.id)).id, {
        suspensionReason: body.reason,
      });
      return reply.code(204).send();
    },
  );

  app.delete(
    "/v1/users/:id/suspension",
    {
      config: asAdmin,
      schema: {
        tags,
        operationId: "endSuspension",
        summary: "End a user's suspension",
        params: ById,
        response: NoContent,
      },
    },
    async ({ params }, reply) => {
      await store.updateUser(db, (await store.findEntrant(db, params.id)).id, { suspensionReason: null });
      return reply.code(204).send();
    },
  );

  app.delete(
    "/v1/users/:id",
    {
      config: asUser,
      schema: {
        tags,
        operationId: "eraseUser",
        summary: "Erase a user",
        description: "Their name, details, sources and logs go for good. All scores stay.",
        params: ById,
        response: NoContent,
      },
    },
    async (request, reply) => {
      permit(request, "manageAccount", { ownerId: request.params.id });
      const { id } = await store.findEntrant(db, request.params.id);
      await db.transaction().execute((tx) => store.eraseUser(tx, id));
      return reply.code(204).send();
    },
  );
};
