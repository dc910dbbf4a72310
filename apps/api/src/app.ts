import compress from "@fastify/compress";
import { LIMITS } from "@hilltop/contract";
import { outlineOf } from "@hilltop/games";
import { saveOutlines } from "@hilltop/store";
import Fastify, { type FastifyBaseLogger } from "fastify";
import { serializerCompiler, validatorCompiler, type ZodTypeProvider } from "fastify-type-provider-zod";
import type { App, Context } from "./context.ts";
import { timeArrivals } from "./plugins/arrival.ts";
import { authenticate } from "./plugins/auth.ts";
import { parseBodies } from "./plugins/bodies.ts";
import { allowOtherSites } from "./plugins/cors.ts";
import { serveDocs } from "./plugins/docs.ts";
import { drainOnClose } from "./plugins/drain.ts";
import { handleErrors, sendError } from "./plugins/errors.ts";
import { guardRoutes } from "./plugins/guard.ts";
import { measure } from "./plugins/metrics.ts";
import { noticeProxies } from "./plugins/proxy.ts";
import { prefixLocations, strippingPublicPath } from "./plugins/public-path.ts";
import { limitRates } from "./plugins/rate-limits.ts";
import { serveSite } from "./plugins/site.ts";
import { adminRoutes } from "./routes/admin.ts";
import { arenaRoutes } from "./routes/arenas.ts";
import { botRoutes } from "./routes/bots.ts";
import { bracketRoutes } from "./routes/brackets.ts";
import { catalogueRoutes } from "./routes/catalogue.ts";
import { challengeRoutes } from "./routes/challenges.ts";
import { credentialRoutes } from "./routes/credentials.ts";
import { eventRoutes } from "./routes/events.ts";
import { exportRoutes } from "./routes/exports.ts";
import { handGameRoutes } from "./routes/hand-games.ts";
import { healthRoutes, type Probed } from "./routes/health.ts";
import { leaderboardRoutes } from "./routes/leaderboards.ts";
import { ledgerRoutes } from "./routes/ledgers.ts";
import { matchRoutes } from "./routes/matches.ts";
import { memberRoutes } from "./routes/members.ts";
import { outsideSignInRoutes } from "./routes/outside-sign-in.ts";
import { overviewRoutes } from "./routes/overviews.ts";
import { sessionRoutes } from "./routes/sessions.ts";
import { siteRoutes } from "./routes/site.ts";
import { submissionRoutes } from "./routes/submissions.ts";
import { tournamentRoutes } from "./routes/tournaments.ts";
import { tryRoutes } from "./routes/tries.ts";
import { userRoutes } from "./routes/users.ts";
import { webhookRoutes } from "./routes/webhooks.ts";

const ROUTES = [
  userRoutes,
  sessionRoutes,
  credentialRoutes,
  outsideSignInRoutes,
  catalogueRoutes,
  siteRoutes,
  arenaRoutes,
  memberRoutes,
  exportRoutes,
  submissionRoutes,
  botRoutes,
  leaderboardRoutes,
  overviewRoutes,
  bracketRoutes,
  matchRoutes,
  challengeRoutes,
  tryRoutes,
  handGameRoutes,
  tournamentRoutes,
  ledgerRoutes,
  webhookRoutes,
  eventRoutes,
  adminRoutes,
  healthRoutes,
];

export async function buildApp(context: Context, log: FastifyBaseLogger): Promise<App> {
  const app = Fastify({
    loggerInstance: log,
    bodyLimit: LIMITS.bodyBytes,
    requestTimeout: 120_000,
    trustProxy: context.trustProxy ?? false,
    rewriteUrl: strippingPublicPath(context),
    frameworkErrors: sendError,
  }).withTypeProvider<ZodTypeProvider>();
  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializerCompiler);

  await saveOutlines(
    context.db,
    Object.fromEntries([...context.games].map(([id, game]) => [id, outlineOf(game)])),
  );
  drainOnClose(app);
  handleErrors(app);
  noticeProxies(app, context);
  prefixLocations(app, context);
  await allowOtherSites(app, context);
  await app.register(compress, {
    encodings: ["gzip"],
    threshold: 16 * 1024,
    zlibOptions: { level: 3 },
    globalDecompression: false,
  });
  await parseBodies(app);
  measure(app, context);
  await authenticate(app, context);
  await limitRates(app, context);
  guardRoutes(app, context);
  timeArrivals(app);
  await serveSite(app, context);
  await serveDocs(app, context);
  for (const routes of ROUTES) routes(app, context);
  return app;
}

/** Health and metrics alone, for a worker. */
export function buildProbeApp(context: Probed): App {
  const app = Fastify().withTypeProvider<ZodTypeProvider>();
  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializerCompiler);
  drainOnClose(app);
  handleErrors(app);
  healthRoutes(app, context);
  return app;
}
