import { STATUS_CODES } from "node:http";
import { type ApiError, Refusal } from "@hilltop/contract";
import { isOutage, KeyReused, NotFound, StoreError } from "@hilltop/store";
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { hasZodFastifySchemaValidationErrors } from "fastify-type-provider-zod";
import type { App } from "../context.ts";

type Explanation = Pick<ApiError, "status" | "detail" | "errors">;

const MAX_LISTED = 10;
const MAX_MESSAGE_LENGTH = 1000;

/** A sound request that the server can't take just now. */
export class ComeBackSoon extends Refusal {
  constructor(message: string) {
    super(503, message);
  }
}

export function handleErrors(app: App): void {
  app.setErrorHandler(sendError);
  app.setNotFoundHandler((request) => {
    throw new Refusal(404, `There is no route ${request.method} ${request.url.split("?")[0]}. See /docs.`);
  });
}

export function sendError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const { status, detail, errors } = explain(error, request);
  if (status === 500) request.log.error({ err: error }, "A request failed");
  const isDatabaseAway = status === 503 && isOutage(error);
  if (isDatabaseAway) request.log.warn({ err: error }, "The database is not answering");
  if (isDatabaseAway || error instanceof ComeBackSoon) reply.header("retry-after", 1);
  if (status === 401) reply.header("www-authenticate", "Bearer");
  const body: ApiError = {
    type: "about:blank",
    title: STATUS_CODES[status] ?? "Error",
    status,
    detail,
    errors,
  };
  reply.code(status).type("application/problem+json").send(JSON.stringify(body));
}

function explain(error: FastifyError, request: FastifyRequest): Explanation {
  if (error instanceof Refusal || error instanceof StoreError) {
    const { field, message } = error;
    const status = error instanceof Refusal ? error.status : statusOf(error);
    return { status, detail: message, errors: field ? [{ field, message }] : undefined };
  }
  if (hasZodFastifySchemaValidationErrors(error)) {
    const errors = error.validation
      .slice(0, MAX_LISTED)
      .map(({ instancePath, message = "is not valid" }) => ({
        field: instancePath.slice(1).replaceAll("/", ".") || (error.validationContext ?? "body"),
        message: message.slice(0, MAX_MESSAGE_LENGTH),
      }));
    const detail = errors.map(({ field, message }) => `${field}: ${message}`).join("; ");
    // A path that can name nothing is a path that names nothing.
    return { status: error.validationContext === "params" ? 404 : 400, detail, errors };
  }
  if (error.code === "FST_ERR_CTP_BODY_TOO_LARGE") {
    return {
      status: 413,
      detail: `The body is too large: the limit here is ${request.routeOptions.bodyLimit} bytes.`,
    };
  }
  if (error.statusCode && error.statusCode < 500) return { status: error.statusCode, detail: error.message };
  if (isOutage(error)) return { status: 503, detail: "The database is not answering. Try again." };
  return { status: 500, detail: "The server failed at this request. Its log has the cause." };
}

function statusOf(error: StoreError): number {
  if (error instanceof NotFound) return 404;
  return error instanceof KeyReused ? 422 : 409;
}
