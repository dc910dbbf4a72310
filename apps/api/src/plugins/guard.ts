// Before a request's body is read: finds the arena that its path is about, hides that arena from whoever may not see it, and
// asks whether they may use the route. Afterwards it logs what staff have done.
import { Id, Slug } from "@hilltop/contract";
import * as store from "@hilltop/store";
import type { FastifyRequest } from "fastify";
import { type Action, may, type Person, permit, type Viewer } from "../access.ts";
import type { App, Context } from "../context.ts";
import { shareReads } from "../share-reads.ts";
import { userOf } from "./auth.ts";

declare module "fastify" {
  interface FastifyRequest {
    /** Only on a route about an arena, or about a bot, match, tournament or try of one. */
    viewer: Viewer;
    /** What the staff's log should say besides, where only the handler knows it. */
    logged?: { aboutBotId?: string; details?: object };
  }
  interface FastifyContextConfig {
    /** What the caller must be allowed. Anyone may call a route without it. */
    access?: Action;
    /** Puts staff's use of the route into the arena's log: with its body, or without if that may be personal. */
    logs?: "with body" | "plain";
  }
}

/** What is said of each thing that doesn't exist, and so also of one in an arena that is hidden. */
const MISSING = {
  bots: "There is no such bot.",
  matches: "There is no such match.",
  tournaments: "There is no such tournament.",
  challenges: "There is no such challenge.",
  handGames: "There is no such game.",
  tries: "There is no such try. They are kept for a day.",
};

export async function viewerOf(
  db: store.Db,
  { user, bearer }: Person & Partial<Pick<FastifyRequest, "bearer">>,
  arena: store.ArenaRow,
): Promise<Viewer> {
  const place = user && !user.admin ? await store.findPlace(db, arena.id, user.id) : undefined;
  // A token for submitting has none of the rights of staff.
  return { user, arena, place: place?.access && bearer?.scope ? { ...place, access: "entrant" } : place };
}

export function guardRoutes(app: App, { db }: Context): void {
  const findArena = shareReads((slug) => store.findArena(db, { slug }));

  const findViewer = async (request: FastifyRequest): Promise<Viewer | undefined> => {
    const { slug, id } = {
      ...(request.query as Record<string, unknown>),
      ...(request.params as Record<string, unknown>),
    };
    const [, table] =
      /^\/v1\/(bots|matches|tournaments|tries|hand-games|challenges)\/:id/.exec(
        request.routeOptions.url ?? "",
      ) ?? [];
    if (
      !table &&
      (slug === undefined || !/^\/v1\/(arenas\/:slug|uploads)/.test(request.routeOptions.url ?? ""))
    )
      return undefined;

    const kind = table?.replace("hand-games", "handGames") as keyof typeof MISSING | undefined;
    const missing = () =>
      new store.NotFound(kind ? MISSING[kind] : `There is no arena "${`${slug}`.slice(0, 80)}".`);
    if (!(kind ? Id.safeParse(id) : Slug.safeParse(slug)).success) throw missing();
    const arenaId = kind && (await store.findArenaIdOf(db, kind, `${id}`));
    if (kind && !arenaId) throw missing();
    const viewer = await viewerOf(
      db,
      request,
      await (arenaId ? store.findArena(db, { id: arenaId }) : findArena(`${slug}`)),
    );
    if (!may(viewer, "seeArena")) throw missing();
    return viewer;
  };

  app.decorateRequest("viewer");
  app.decorateRequest("logged");
  app.addHook("preParsing", async (request, reply) => {
    const { access } = request.routeOptions.config;
    if (access) userOf(request);
    const viewer = await findViewer(request);
    if (viewer) request.viewer = viewer;
    // No shared cache may keep what one person was shown.
    if (request.user) reply.header("cache-control", "private, no-cache");
    if (access) permit({ ...viewer, user: userOf(request) }, access);
  });

  app.addHook(
    "onSend",
    async ({ routeOptions, viewer, user, params, query, body, logged }, { statusCode }) => {
      const { logs } = routeOptions.config;
      if (!logs || statusCode >= 300 || !user || !viewer || !may(viewer, "seeHidden")) return;
      if ((query as { preview?: boolean }).preview) return;
      const { id, userId } = params as Record<string, string | undefined>;
      await store.logStaffAction(db, {
        arenaId: viewer.arena.id,
        userId: user.id,
        action: routeOptions.schema?.summary ?? "",
        aboutUserId: userId,
        aboutBotId: routeOptions.url?.startsWith("/v1/bots/") ? id : undefined,
        details: logs === "with body" ? body : undefined,
        ...logged,
      });
    },
  );
}
