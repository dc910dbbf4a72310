import multipart from "@fastify/multipart";
import { Refusal } from "@hilltop/contract";
import type { FastifyRequest } from "fastify";
import type { App } from "../context.ts";

declare module "fastify" {
  interface FastifyContextConfig {
    /** The route gets the bytes of its body, and not what they mean as JSON. */
    takesCsv?: boolean;
  }
}

/** Far more than any body needs, and far less than it takes to overflow a stack. */
const MAX_DEPTH = 32;

const utf8 = new TextDecoder("utf-8", { fatal: true });

export async function parseBodies(app: App): Promise<void> {
  app.removeAllContentTypeParsers();
  await app.register(multipart);
  // Any type, because `curl -d` calls its JSON a form.
  app.addContentTypeParser(
    "*",
    { parseAs: "buffer" },
    async ({ routeOptions }: FastifyRequest, body: Buffer) => {
      if (routeOptions.config.takesCsv) return body;
      return body.length === 0 ? undefined : parseJson(body);
    },
  );
}

function parseJson(body: Buffer): unknown {
  let value: unknown;
  try {
    value = JSON.parse(utf8.decode(body));
  } catch (error) {
    throw new Refusal(400, `The body is not valid JSON: ${(error as Error).message}`, "body");
  }
  requireShallow(value, 0);
  return value;
}

function requireShallow(value: unknown, depth: number): void {
  if (typeof value !== "object" || value === null) return;
  if (depth === MAX_DEPTH) throw new Refusal(400, `The body is nested more than ${MAX_DEPTH} deep.`, "body");
  for (const child of Object.values(value)) requireShallow(child, depth + 1);
}
