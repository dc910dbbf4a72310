import {
  Id,
  LIMITS,
  Member,
  Membership,
  PageQuery,
  pageOf,
  Refusal,
  Roster,
  SignInLink,
  StaffAction,
} from "@hilltop/contract";
import * as store from "@hilltop/store";
import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { addLink } from "../actions/accounts.ts";
import { importRoster, matchMembers, mayGiveLink, setMembership } from "../actions/members.ts";
import { followCalendar } from "../actions/reruns.ts";
import { readClassList } from "../class-list.ts";
import type { Routes } from "../context.ts";
import { siteUrlOf } from "../plugins/public-path.ts";
import { asHost, asStaff, BySlug, NoContent } from "./params.ts";

const tags = ["People"];
const params = BySlug.extend({ userId: Id });

export const memberRoutes: Routes = (app, context) => {
  const { db } = context;
  const findMember = async (arenaId: number, userId: string): Promise<Member> => {
    const member = (await store.listMembers(db, arenaId)).find((each) => each.userId === userId);
    if (!member) throw new Refusal(404, "This arena has no such member.");
    return member;
  };

  app.get(
    "/v1/arenas/:slug/members",
    {
      config: asStaff,
      schema: {
        tags,
        operationId: "listMembers",
        summary: "List an arena's members",
        params: BySlug,
        querystring: PageQuery,
        response: { 200: pageOf(Member) },
      },
    },
    async ({ viewer, query }) => store.pageOfArray(await store.listMembers(db, viewer.arena.id), query),
  );

  app.put(
    "/v1/arenas/:slug/members/:userId",
    {
      config: { ...asHost, logs: "with body" },
      schema: {
        tags,
        operationId: "setMember",
        summary: "Set a member's access, team or extension",
        params,
        body: Membership,
        response: { 200: Member },
      },
    },
    async ({ viewer: { arena }, params, body }) => {
      const { id } = await store.findEntrant(db, params.userId);
      await setMembership(context, arena.id, id, body);
      return findMember(arena.id, id);
    },
  );

  app.delete(
    "/v1/arenas/:slug/members/:userId",
    {
      config: asHost,
      schema: {
        tags,
        operationId: "removeMember",
        summary: "Remove a member",
        description: "Their bots play on.",
        params,
        response: NoContent,
      },
    },
    async ({ viewer, params }, reply) => {
      await store.withArena(db, viewer.arena.id, async (tx, arena) => {
        await store.removeMember(tx, arena.id, params.userId);
        await followCalendar(tx, context, arena);
      });
      return reply.code(204).send();
    },
  );

  app.post(
    "/v1/arenas/:slug/members/:userId/link",
    {
      config: asHost,
      schema: {
        tags,
        operationId: "createMemberLink",
        summary: "Make a single-use link that signs a member in",
        params,
        response: { 201: SignInLink },
      },
    },
    async (request, reply) => {
      const { userId } = await findMember(request.viewer.arena.id, request.params.userId);
      if (!(await mayGiveLink(db, request.viewer, userId)))
        throw new Refusal(
          403,
          "Only the admin may make this member's link: their account isn't from your class list, or also takes part in another's arena.",
        );
      return reply.code(201).send({ link: await addLink(db, siteUrlOf(context, request), userId) });
    },
  );

  app.post(
    "/v1/arenas/:slug/roster",
    {
      config: { ...asHost, takesCsv: true },
      bodyLimit: LIMITS.rosterBytes,
      schema: {
        tags,
        operationId: "importRoster",
        summary: "Import a class list",
        description: "The body is the CSV file, or a form with it. If any row is bad, nobody is added.",
        params: BySlug,
        querystring: z.strictObject({
          preview: z.stringbool().optional().describe("Says what would happen, and changes nothing."),
        }),
        response: { 200: Roster },
      },
    },
    async (request) => {
      const { viewer, query } = request;
      const { people, problems } = readClassList(await fileOf(request));
      if (query.preview) {
        const known = matchMembers(people, await store.listMembers(db, viewer.arena.id));
        const items = people.map(({ team, ...person }, index) => {
          const member = known[index];
          return {
            ...person,
            team: team === undefined ? (member?.team ?? null) : team,
            change: member ? "known" : "new",
            userId: member?.userId ?? null,
            link: null,
          } as const;
        });
        return { items, problems };
      }
      if (problems.length > 0)
        throw new Refusal(
          422,
          ["Nobody was added.", ...problems.map(({ row, message }) => `Row ${row}: ${message}`)].join("\n"),
          "body",
        );
      return { items: await importRoster(db, viewer, people, siteUrlOf(context, request)), problems };
    },
  );

  app.get(
    "/v1/arenas/:slug/log",
    {
      config: { access: "host" },
      schema: {
        tags,
        operationId: "listStaffActions",
        summary: "List what staff have done, newest first",
        params: BySlug,
        querystring: PageQuery,
        response: { 200: pageOf(StaffAction) },
      },
    },
    ({ viewer, query }) => store.listStaffActions(db, viewer.arena.id, query),
  );
};

async function fileOf(request: FastifyRequest): Promise<Buffer> {
  const part = request.isMultipart() && (await request.file({ limits: { fileSize: LIMITS.rosterBytes } }));
  const file = part ? await part.toBuffer() : request.body;
  if (!Buffer.isBuffer(file) || file.length === 0)
    throw new Refusal(400, "Send the CSV file as the body. With curl, write --data-binary @FILE.", "body");
  return file;
}
