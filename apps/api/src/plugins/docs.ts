import swagger from "@fastify/swagger";
import swaggerUi from "@fastify/swagger-ui";
import { ApiError, Format, LanguageId } from "@hilltop/contract";
import { formats } from "@hilltop/formats";
import { languages } from "@hilltop/sandbox";
import { jsonSchemaTransform, jsonSchemaTransformObject } from "fastify-type-provider-zod";
import { z } from "zod";
import type { App } from "../context.ts";

const errorResponse = {
  description: "An error, as RFC 9457 describes.",
  content: { "application/problem+json": { schema: ApiError } },
};

export async function serveDocs(app: App): Promise<void> {
  z.globalRegistry.add(Format, { enum: formats.map(({ id }) => id) });
  z.globalRegistry.add(LanguageId, { enum: languages.map(({ id }) => id) });
  await app.register(swagger, {
    openapi: {
      openapi: "3.1.0",
      info: {
        title: "Hilltop",
        version: "1",
        description: "Submit bots, and read leaderboards and replays.",
      },
      components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
    },
    transform: (route) => {
      const access = route.route.config?.access;
      const schema = {
        ...route.schema,
        security: access ? [{ token: [] }] : [],
        description: [access === "admin" && "Admin only.", route.schema?.description]
          .filter(Boolean)
          .join(" "),
        response: { ...(route.schema?.response as object), "4xx": errorResponse },
      };
      return jsonSchemaTransform({ ...route, schema });
    },
    transformObject: jsonSchemaTransformObject,
  });
  await app.register(swaggerUi, { routePrefix: "/docs", theme: { title: "Hilltop API" } });
  app.get("/openapi.json", { schema: { hide: true } }, async () => app.swagger());
}
