import http from "node:http";
import https from "node:https";
import type { LookupFunction } from "node:net";
import { Webhook } from "standardwebhooks";
import { namesPrivateHost, publicOnly, refusalOf } from "./addresses.ts";

const TIMEOUT_MS = 15_000;

export interface Message {
  id: string;
  url: string;
  secret: string;
  payload: string;
}

export interface SendOptions {
  allowPrivate: boolean;
  signal?: AbortSignal;
  /** Resolves host names in place of the system's resolver. */
  lookup?: LookupFunction;
}

/** Has either a status or an error. */
export interface Reply {
  statusCode?: number;
  retryAfter?: string | undefined;
  error?: string;
}

/** One attempt. It follows no redirect and reads no body. */
export function send({ id, url, secret, payload }: Message, options: SendOptions): Promise<Reply> {
  const target = new URL(url);
  // Node resolves no literal address, so the lookup's check would never see one.
  if (!options.allowPrivate && namesPrivateHost(target))
    return Promise.resolve({ error: refusalOf(target.hostname) });

  const now = new Date();
  const headers = {
    "content-type": "application/json",
    "user-agent": "Hilltop",
    "webhook-id": id,
    "webhook-timestamp": Math.floor(now.getTime() / 1000),
    "webhook-signature": new Webhook(secret).sign(id, now, payload),
  };
  const lookup = options.allowPrivate ? options.lookup : publicOnly(options.lookup);
  const client = target.protocol === "https:" ? https : http;

  return new Promise<Reply>((resolve) => {
    const request = client.request(target, {
      method: "POST",
      headers,
      lookup,
      agent: false,
      signal: options.signal,
    });
    const timer = setTimeout(
      () => request.destroy(new Error(`No answer in ${TIMEOUT_MS / 1000} s.`)),
      TIMEOUT_MS,
    );
    request.on("response", (response) => {
      resolve({ statusCode: response.statusCode ?? 0, retryAfter: response.headers["retry-after"] });
      response.destroy();
    });
    request.on("error", (error: NodeJS.ErrnoException) =>
      resolve({ error: error.message || String(error.code) }),
    );
    request.on("close", () => {
      clearTimeout(timer);
      resolve({ error: "The connection closed without an answer." });
    });
    request.end(payload);
  }).catch((error: Error) => ({ error: error.message }));
}
