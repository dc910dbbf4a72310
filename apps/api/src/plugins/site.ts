import fastifyStatic from "@fastify/static";
import type { App, Context } from "../context.ts";

const PAGES = ["/", "/arenas/*", "/bots/*", "/matches/*", "/account", "/host"];

const POLICY = [
  "default-src 'none'",
  ...["script", "style", "img", "connect"].map((kind) => `${kind}-src 'self'`),
  ...["base-uri", "form-action", "frame-ancestors"].map((directive) => `${directive} 'none'`),
].join("; ");

export async function serveSite(app: App, { siteFolder }: Context): Promise<void> {
  app.addHook("onRequest", async ({ routeOptions }, reply) => {
    reply.header("x-content-type-options", "nosniff");
    // Swagger's page shows no user's text, and needs inline styles and images.
    if (!routeOptions.url?.startsWith("/docs")) reply.header("content-security-policy", POLICY);
  });
  if (!siteFolder) return;

  await app.register(fastifyStatic, { root: siteFolder, serve: false });
  const hidden = { schema: { hide: true } };
  for (const page of PAGES) app.get(page, hidden, (_request, reply) => reply.sendFile("index.html"));
  app.get("/icon.svg", hidden, (_request, reply) => reply.sendFile("icon.svg"));
  // Their names change with their content.
  app.get<{ Params: { name: string } }>("/assets/:name(^[\\w-][\\w.-]*$)", hidden, ({ params }, reply) =>
    reply.sendFile(`assets/${params.name}`, { maxAge: "1y", immutable: true }),
  );
}
