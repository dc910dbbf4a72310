import swagger from "@fastify/swagger";
import swaggerUi from "@fastify/swagger-ui";
import { ApiError, Format, LanguageId } from "@hilltop/contract";
import { formats } from "@hilltop/formats";
import { languages } from "@hilltop/sandbox";
import { jsonSchemaTransform, jsonSchemaTransformObject } from "fastify-type-provider-zod";
import { z } from "zod";
import { whoMay } from "../access.ts";
import type { App, Context } from "../context.ts";
import { publicPathOf } from "./public-path.ts";

const errorResponse = (description: string) => ({
  description,
  content: { "application/problem+json": { schema: ApiError } },
});

const ERRORS = {
  "4xx": errorResponse("An error, as RFC 9457 describes."),
  503: errorResponse("The database is away, or no worker is running. Try again after `Retry-After`."),
};

/** A generated client sends a token only where one is named. On a public route it shows an owner more. */
const TOKEN_NEEDED: Record<string, string[]>[] = [{ token: [] }];
const TOKEN_OPTIONAL = [...TOKEN_NEEDED, {}];

export async function serveDocs(app: App, context: Context): Promise<void> {
  const publicPath = publicPathOf(context);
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
      ...(publicPath && { servers: [{ url: publicPath }] }),
      components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
    },
    transform: (route) => {
      const { access, takesForm } = route.route.config ?? {};
      const schema = {
        ...route.schema,
        security: access ? TOKEN_NEEDED : TOKEN_OPTIONAL,
        description: [
          access && access !== "takePart" && `Only for ${whoMay(access)}.`,
          route.schema?.description,
        ]
          .filter(Boolean)
          .join(" "),
        response: { ...(route.schema?.response as object), ...ERRORS },
      };
      const transformed = jsonSchemaTransform({ ...route, schema });
      if (takesForm) transformed.schema.body = withForm(transformed.schema.body as BodySchema);
      if (route.route.config?.takesCsv)
        transformed.schema.body = { content: { "text/csv": { schema: { type: "string" } } } };
      return transformed;
    },
    transformObject: jsonSchemaTransformObject,
  });
  await app.register(swaggerUi, {
    routePrefix: "/docs",
    indexPrefix: publicPath,
    theme: { title: "Hilltop API" },
  });
  app.get("/openapi.json", { schema: { hide: true } }, async () => app.swagger());
}

type BodySchema = { properties: Record<string, unknown> };

/** A form has the JSON body's fields, and uploaded files in place of the texts in `files`. */
function withForm(json: BodySchema) {
  const binary = { type: "string", format: "binary" };
  const file = { ...binary, description: "A source file, a zip or a binary, in place of `source`." };
  const files = { type: "array", items: binary, description: "Several files, each named by its path." };
  const form = { ...json, properties: { ...json.properties, file, files } };
  return { content: { "application/json": { schema: json }, "multipart/form-data": { schema: form } } };
}
