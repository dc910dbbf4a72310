import { randomUUID } from "node:crypto";
import type { Accepted, Credentials } from "@hilltop/contract";
import { ARENA } from "./arena.ts";
import type { Entry } from "./bots.ts";
import type { Cluster, Member } from "./cluster.ts";
import { broken, eventually } from "./promises.ts";

const MOST_SUBMISSIONS = 200;

export interface Receipt extends Entry {
  answer: Accepted;
  /** How often it was sent. */
  sends: number;
}

/** Submits as a careful client does: again under the same key, at any API, until it has an answer. */
export class Entrants {
  readonly receipts: Receipt[] = [];
  readonly #cluster: Cluster;
  readonly #users: readonly Credentials[];
  readonly #entries: Iterator<Entry, never>;
  readonly #onError: (error: Error) => void;
  readonly #bots = new Map<string, { token: string; latest?: Promise<Receipt> }>();
  #begun = 0;

  constructor(
    cluster: Cluster,
    users: readonly Credentials[],
    entries: Iterator<Entry, never>,
    onError: (error: Error) => void,
  ) {
    this.#cluster = cluster;
    this.#users = users;
    this.#entries = entries;
    this.#onError = onError;
  }

  get areWaiting(): boolean {
    return this.receipts.length < this.#begun;
  }

  async answered(): Promise<void> {
    await Promise.all([...this.#bots.values()].map(({ latest }) => latest));
  }

  /** Sends the next entry, first to `api` if that is given. It needn't be awaited. */
  submit(api?: Member): Promise<Receipt> {
    if (++this.#begun > MOST_SUBMISSIONS) throw broken("inFlight", "The entries ran out.");
    const entry = this.#entries.next().value;
    const owner = this.#users[this.#bots.size % this.#users.length] as Credentials;
    const { token, latest } = this.#bots.get(entry.name) ?? { token: owner.token };
    const receipt = Promise.resolve(latest).then((earlier) =>
      this.#send(entry, token, earlier?.answer.id, api),
    );
    this.#bots.set(entry.name, { token, latest: receipt });
    receipt.catch(this.#onError);
    return receipt;
  }

  async #send(entry: Entry, token: string, botId: string | undefined, first?: Member): Promise<Receipt> {
    const { name, role, language, files } = entry;
    const path = botId ? `/v1/bots/${botId}/versions` : `${ARENA}/bots`;
    const request = {
      method: "POST",
      headers: {
        authorization: `Bearer ${token}`,
        "content-type": "application/json",
        "idempotency-key": randomUUID(),
      },
      body: JSON.stringify({ language, files, ...(!botId && { name, role }) }),
    };
    let sends = 0;
    const answer = await eventually("progress", `an answer to ${name}`, async () => {
      const apis = this.#cluster.serving("api");
      const api = (sends++ === 0 && first) || apis[(this.#begun + sends) % apis.length];
      const reply = await (api && post(api.admin.url + path, request));
      // 503 says to try again. Nothing else that is wrong with a request could be mended that way.
      if (!reply || reply.status === 503) return undefined;
      if (reply.status !== 202) throw broken("progress", `${name} got ${reply.status}: ${reply.text}`);
      return JSON.parse(reply.text) as Accepted;
    });
    const receipt = { ...entry, answer, sends };
    this.receipts.push(receipt);
    return receipt;
  }
}

/** Undefined if no whole answer came. */
async function post(
  url: string,
  request: RequestInit,
): Promise<{ status: number; text: string } | undefined> {
  try {
    const response = await fetch(url, { ...request, signal: AbortSignal.timeout(60_000) });
    return { status: response.status, text: await response.text() };
  } catch {
    return undefined;
  }
}
