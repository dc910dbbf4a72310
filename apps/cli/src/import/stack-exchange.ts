// Reads a question's answers through the Stack Exchange API. It compresses every reply, which `fetch` undoes.
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { readConfig } from "../config.ts";
import { UsageError } from "../exit.ts";

const TIMEOUT_MS = 30_000;
/** The largest page that the API gives, and the last page that it gives without a key. */
const [PAGE_SIZE, LAST_PAGE] = [100, 25];

/** All of its texts are HTML, names included. */
const Answer = z.object({
  answer_id: z.int(),
  body: z.string().default(""),
  content_license: z.string().optional(),
  owner: z.object({ display_name: z.string().optional(), link: z.string().optional() }).default({}),
});
export type Answer = z.infer<typeof Answer> & { link: string };

const Page = z.object({
  items: z.array(Answer).default([]),
  has_more: z.boolean().default(false),
  /** The seconds to wait before the next request. */
  backoff: z.number().default(0),
  error_message: z.string().optional(),
});

/** Oldest first, an order that votes can't change between two pages. */
export async function readAnswers(question: string): Promise<Answer[]> {
  const url = URL.parse(question);
  const [, id] = /^\/q(?:uestions)?\/(\d+)/.exec(url?.pathname ?? "") ?? [];
  if (!url || !id)
    throw new UsageError(
      `${question} is not a question's address, such as https://codegolf.stackexchange.com/questions/12345.`,
    );
  const api = readConfig("HILLTOP_STACKEXCHANGE_API").HILLTOP_STACKEXCHANGE_API.replace(/\/+$/, "");
  const site = url.hostname.replace(/^www\./, "").replace(/\.stackexchange\.com$/, "");
  const query = { site, filter: "withbody", sort: "creation", order: "asc", pagesize: `${PAGE_SIZE}` };

  const answers = new Map<number, Answer>();
  for (let page = 1; page <= LAST_PAGE; page++) {
    const { items, has_more, backoff } = await readPage(
      `${api}/questions/${id}/answers?${new URLSearchParams({ ...query, page: `${page}` })}`,
    );
    for (const item of items)
      answers.set(item.answer_id, { ...item, link: `https://${url.hostname}/a/${item.answer_id}` });
    if (!has_more) return [...answers.values()];
    await sleep(1000 * backoff);
  }
  throw new Error(
    `The question has more than ${PAGE_SIZE * LAST_PAGE} answers, which is all that the API gives.`,
  );
}

async function readPage(url: string): Promise<z.infer<typeof Page>> {
  const { origin } = new URL(url);
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch((error) => {
    throw new Error(`Can't reach ${origin}: ${error.cause?.code ?? error.cause?.message ?? error.message}`);
  });
  const page = Page.safeParse(await response.json().catch(() => null)).data;
  if (page?.error_message) throw new Error(`Stack Exchange refused: ${page.error_message}`);
  if (!page || !response.ok)
    throw new Error(`${origin} doesn't answer like the Stack Exchange API (status ${response.status}).`);
  return page;
}
