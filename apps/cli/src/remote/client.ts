import { setTimeout as sleep } from "node:timers/promises";
import { ApiError, type Page, Refusal, type SignIn } from "@hilltop/contract";
import { UsageError } from "../exit.ts";
import type { OutputOptions } from "../terminal/output.ts";
import { readLogins } from "./credentials.ts";

const TIMEOUT_MS = 60_000;
const RATE_LIMIT_RETRIES = 3;

export interface RemoteOptions extends OutputOptions {
  url?: string;
  token?: string;
}

/** Without a scheme, this machine is taken to speak HTTP and any other HTTPS. */
export function parseAddress(text: string): string {
  const scheme = /^(localhost|127\.0\.0\.1|\[::1\])(:|\/|$)/.test(text) ? "http" : "https";
  const url = URL.parse(text.includes("://") ? text : `${scheme}://${text}`);
  if (!url || !/^https?:$/.test(url.protocol)) throw new UsageError(`"${text}" is not an http(s) address.`);
  return url.origin + url.pathname.replace(/\/+$/, "");
}

export function connect(options: RemoteOptions, { needsToken = true } = {}): Client {
  const address = options.url || readLogins().url;
  if (!address) throw new UsageError("Which server? Run `hilltop login URL`, or give --url or HILLTOP_URL.");
  const url = parseAddress(address);
  const token = options.token || readLogins().tokens[url];
  if (!needsToken) return new Client(url, token, !options.token);
  if (!token) throw new UsageError(`Run \`hilltop login ${url}\` first, or give --token or HILLTOP_TOKEN.`);
  return new Client(url, token);
}

export const arenaPath = (slug: string): string => `/v1/arenas/${encodeURIComponent(slug)}`;

export class Client {
  readonly url: string;
  readonly #headers: Record<string, string>;
  readonly #mayDropToken: boolean;

  /** With `mayDropToken`, a token that has stopped working doesn't keep it from reading what is public. */
  constructor(url: string, token?: string, mayDropToken = false) {
    this.#mayDropToken = mayDropToken;
    if (token && /[^ -~]/.test(token.trim())) throw new UsageError("A token is one line of ASCII text.");
    this.url = url;
    this.#headers = token ? { authorization: `Bearer ${token.trim()}` } : {};
  }

  async get<Answer>(path: string): Promise<Answer> {
    return this.#parse(await this.text(path));
  }

  async text(path: string): Promise<string> {
    return (await this.#send(path, { headers: this.#headers })).text();
  }

  /** Follows `next` to the end, and returns the first page with the items of all pages. */
  async all<Answer extends Page<unknown>>(path: string, query: Record<string, string> = {}): Promise<Answer> {
    const page = (more = {}) =>
      this.get<Answer>(`${path}?${new URLSearchParams({ limit: "1000", ...query, ...more })}`);
    const whole = await page();
    while (whole.next !== null) {
      const { items, next } = await page({ cursor: whole.next });
      whole.items.push(...items);
      whole.next = next;
    }
    return whole;
  }

  async bytes(path: string): Promise<Uint8Array> {
    return (await this.#send(path, { headers: this.#headers })).bytes();
  }

  post<Answer>(path: string, body: object): Promise<Answer> {
    return this.write("POST", path, body);
  }

  async write<Answer>(method: string, path: string, body: object): Promise<Answer> {
    const request =
      body instanceof FormData || body instanceof Blob
        ? { headers: this.#headers, body }
        : { headers: { ...this.#headers, "content-type": "application/json" }, body: JSON.stringify(body) };
    return this.#parse((await (await this.#send(path, { method, ...request })).text()) || "null");
  }

  async delete(path: string): Promise<void> {
    await this.#send(path, { method: "DELETE", headers: this.#headers });
  }

  /** A client that acts in a new session, as the site does. */
  async signIn(proof: SignIn): Promise<Client> {
    const { headers } = await this.#send("/v1/sessions", { method: "POST", body: JSON.stringify(proof) });
    const session = new Client(this.url);
    session.#headers.cookie = headers.getSetCookie()[0]?.split(";")[0] ?? "";
    session.#headers.origin = new URL(this.url).origin;
    return session;
  }

  async #send(path: string, request: RequestInit, retries = RATE_LIMIT_RETRIES): Promise<Response> {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(this.url + path, { ...request, signal, redirect: "manual" }).catch(
      (error) => {
        throw new Error(
          `Can't reach ${this.url}: ${error.cause?.code ?? error.cause?.message ?? error.message}`,
        );
      },
    );
    if (response.ok) return response;
    const text = await response.text();
    const { status, headers } = response;
    if ((status === 401 || status === 403) && this.#mayDropToken && this.#headers.authorization) {
      delete this.#headers.authorization;
      return this.#send(path, { ...request, headers: this.#headers }, retries);
    }
    const pauseMs = 1000 * Number(headers.get("retry-after"));
    if (status === 429 && retries > 0 && pauseMs > 0 && pauseMs <= TIMEOUT_MS) {
      await sleep(pauseMs);
      return this.#send(path, request, retries - 1);
    }
    if (headers.has("location")) throw new Error(`${this.url} redirects to ${headers.get("location")}.`);
    const isProblem = headers.get("content-type")?.includes("problem+json");
    const detail = isProblem ? ApiError.safeParse(this.#parse(text)).data?.detail : undefined;
    throw new Refusal(status, detail ?? `${this.url} answered ${status} ${response.statusText}.`);
  }

  #parse<Answer>(text: string): Answer {
    try {
      return JSON.parse(text);
    } catch {
      throw new Error(`${this.url} doesn't answer like a Hilltop server.`);
    }
  }
}
