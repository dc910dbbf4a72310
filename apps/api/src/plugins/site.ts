import { readFile } from "node:fs/promises";
import { join } from "node:path";
import fastifyStatic from "@fastify/static";
import { escapeUTF8 } from "entities/escape";
import type { App, Context } from "../context.ts";
import { type Preview, previewOf } from "../views/previews.ts";
import { publicPathOf } from "./public-path.ts";

const PAGES = ["/", "/arenas/*", "/bots/*", "/matches/*", "/account", "/host", "/manual", "/manual/*"];
/** These only show things, and as to a stranger, so another site gains nothing by framing them. */
const EMBEDS = ["/embed/arenas/:slug", "/embed/arenas/:slug/bracket", "/embed/matches/:id/games/:n"];

const POLICY = [
  "default-src 'none'",
  ...["script", "style", "img", "connect"].map((kind) => `${kind}-src 'self'`),
  ...["base-uri", "form-action"].map((directive) => `${directive} 'none'`),
].join("; ");

export async function serveSite(app: App, context: Context): Promise<void> {
  const { siteFolder } = context;
  app.addHook("onRequest", async ({ routeOptions }, reply) => {
    reply.header("x-content-type-options", "nosniff");
    const { url = "" } = routeOptions;
    // Swagger's page shows no user's text, and needs inline styles and images.
    const parts = [
      url.startsWith("/docs") ? [] : POLICY,
      EMBEDS.includes(url) ? [] : "frame-ancestors 'none'",
    ];
    reply.header("content-security-policy", parts.flat().join("; "));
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
  for (const page of [...PAGES, ...EMBEDS])
    app.get(page, hidden, async ({ url }, reply) => {
      // Without the database, the page can still say that the server is in trouble.
      const head = await previewOf(context.db, url.split("?", 1)[0] ?? "").then(headOf, () => undefined);
      return reply
        .headers(pageHeaders)
        .send((await readPage()).replace(/<title>.*<\/title>/, (plain) => head ?? plain));
    });
  app.get("/icon.svg", hidden, (_request, reply) => reply.sendFile("icon.svg"));
  // Their names change with their content.
  app.get<{ Params: { name: string } }>("/assets/:name(^[\\w-][\\w.-]*$)", hidden, ({ params }, reply) =>
    reply.sendFile(`assets/${params.name}`, { maxAge: "1y", immutable: true }),
  );
}

function headOf({ siteName, title, summary }: Preview): string {
  const tags = { "og:site_name": siteName, "og:title": title, "og:description": summary };
  return [
    `<title>${escapeUTF8(title === siteName ? title : `${title} · ${siteName}`)}</title>`,
    `<meta name="description" content="${escapeUTF8(summary)}" />`,
    ...Object.entries(tags).map(
      ([name, text]) => `<meta property="${name}" content="${escapeUTF8(text)}" />`,
    ),
  ].join("");
}
