import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface Message {
  id: string;
  headers: Record<string, string>;
  body: string;
}

/** Deals with a request in place of accepting it. */
export type Mishap = (response: ServerResponse, id: string) => unknown;

/** A webhook receiver on loopback, which fails when it is told to. */
export class Receiver implements AsyncDisposable {
  /** Those that it has answered with a 2xx, repeats included. */
  readonly accepted: Message[] = [];
  /** Each befalls the first try of one coming event. A second failure would put an event off for 30 s. */
  readonly mishaps: Mishap[] = [];
  readonly #seen = new Set<string>();
  readonly #server = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    const headers = request.headers as Record<string, string>;
    const id = headers["webhook-id"] ?? "";
    const mishap = this.#seen.has(id) ? undefined : this.mishaps.shift();
    this.#seen.add(id);
    if (mishap) return mishap(response, id);
    this.accepted.push({ id, headers, body });
    return response.writeHead(204).end();
  });

  async listen(): Promise<string> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}/`;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
