import { Refusal } from "@hilltop/contract";
import type { Game, Games } from "@hilltop/games";
import type { Db } from "@hilltop/store";
import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import type { Registry } from "prom-client";

export interface Context {
  db: Db;
  databaseUrl: string;
  games: Games;
  registry: Registry;
  adminToken: string;
  signup: "open" | "invite";
  allowPrivateWebhooks: boolean;
  writesPerMinute: number;
  /** The room for sources and built bots. */
  storageMb: { user: number; server: number };
  /** The built site. Without it, only the API is served. */
  siteFolder?: string | undefined;
  /** The address that the API listens on. */
  host?: string;
  /** Where people reach the site, which may be under a path. */
  publicUrl?: URL | undefined;
  /** The other sites whose pages may call the API, or `*` for all. */
  corsOrigins?: string[] | undefined;
  /** The addresses of the proxies whose `X-Forwarded-For` is believed. */
  trustProxy?: string | undefined;
}

export type App = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export type Routes = (app: App, context: Context) => void;

export function gameOf({ games }: Context, { game: id }: { game: string }): Game {
  const game = games.get(id);
  if (!game) throw new Refusal(503, `This server doesn't have the arena's game "${id}".`);
  return game;
}
