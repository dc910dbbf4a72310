import { readFile } from "node:fs/promises";
import { join } from "node:path";
import fastifyStatic from "@fastify/static";
import type { App, Context } from "../context.ts";
import { publicPathOf } from "./public-path.ts";

const PAGES = ["/", "/arenas/*", "/bots/*", "/matches/*", "/account", "/host"];

const POLICY = [
  "default-src 'none'",
  ...["script", "style", "img", "connect"].map((kind) => `${kind}-src 'self'`),
  ...["base-uri", "form-action", "frame-ancestors"].map((directive) => `${directive} 'none'`),
].join("; ");

export async function serveSite(app: App, context: Context): Promise<void> {
  const { siteFolder } = context;
  app.addHook("onRequest", async ({ routeOptions }, reply) => {
    reply.header("x-content-type-options", "nosniff");
    // Swagger's page shows no user's text, and needs inline styles and images.
    if (!routeOptions.url?.startsWith("/docs")) reply.header("content-security-policy", POLICY);
  });
  if (!siteFolder) return;

  await app.register(fastifyStatic, { root: siteFolder, serve: false });
  const hidden = { schema: { hide: true } };
  // The page is served at many depths, so its relative links are made to start from the site's root.
  const readPage = async (): Promise<string> =>
    (await readFile(join(siteFolder, "index.html"), "utf8")).replaceAll(
      '="./',
      `="${publicPathOf(context)}/`,
    );
  const pageHeaders = { "content-type": "text/html; charset=utf-8", "cache-control": "no-cache" };
  for (const page of PAGES)
    app.get(page, hidden, async (_request, reply) => reply.headers(pageHeaders).send(await readPage()));
  app.get("/icon.svg", hidden, (_request, reply) => reply.sendFile("icon.svg"));
  // Their names change with their content.
  app.get<{ Params: { name: string } }>("/assets/:name(^[\\w-][\\w.-]*$)", hidden, ({ params }, reply) =>
    reply.sendFile(`assets/${params.name}`, { maxAge: "1y", immutable: true }),
  );
}
