import type { ApiError, Page } from "@hilltop/contract";
import {
  QueryClient,
  type UseInfiniteQueryResult,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  useInfiniteQuery,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import { useRef } from "react";
import { inPlainWords } from "./plain-words.ts";
import { IS_EMBED, ROOT } from "./root.ts";

/** The path, and so the query, that says who is signed in. */
export const ME = "/users/me";

export class RequestError extends Error {
  /** 0 when the server gave no answer. */
  readonly status: number;

  readonly field: string | undefined;

  constructor(status: number, message: string, field?: string) {
    super(message);
    this.field = field;
    this.status = status;
  }
}

export const hasStatus = (error: unknown, status: number): boolean =>
  error instanceof RequestError && error.status === status;

export const queries = new QueryClient({
  defaultOptions: {
    // Otherwise, offline, a change would wait in silence and be sent later, unasked.
    mutations: { networkMode: "always" },
    queries: {
      networkMode: "always",
      refetchOnReconnect: true,
      retry: (attempts, error) =>
        attempts < 2 && !(error instanceof RequestError && error.status >= 400 && error.status < 500),
    },
  },
});

/** `path` comes after `/v1`. The browser adds the session's cookie. */
export async function request<Answer>(method: string, path: string, body?: unknown): Promise<Answer> {
  const response = await fetch(`${ROOT}/v1${path}`, {
    method,
    credentials: IS_EMBED ? "omit" : "same-origin",
    body:
      body instanceof FormData || body === undefined
        ? body
        : new Blob([JSON.stringify(body)], { type: "application/json" }),
  }).catch(() => {
    throw new RequestError(0, "The server can't be reached.");
  });
  const answer: unknown = response.headers.get("content-type")?.includes("json")
    ? await response.json()
    : undefined;
  if (response.ok) return answer as Answer;
  // The session may have been ended somewhere else.
  if (response.status === 401 && path !== ME) void queries.invalidateQueries({ queryKey: [ME] });
  const { detail = `The server answered ${response.status}.`, errors } = (answer ?? {}) as Partial<ApiError>;
  throw new RequestError(
    response.status,
    inPlainWords({ status: response.status, detail, errors }),
    errors?.[0]?.field,
  );
}

type Options<Answer> = Pick<
  UseQueryOptions<Answer>,
  "enabled" | "refetchInterval" | "staleTime" | "placeholderData"
>;

export function useGet<Answer>(path: string, options: Options<Answer> = {}): UseQueryResult<Answer> {
  return useQuery({ queryKey: [path], queryFn: () => request<Answer>("GET", path), ...options });
}

const readPage = <List>(path: string, limit: number, cursor: string | null): Promise<List> =>
  request(
    "GET",
    `${path}${path.includes("?") ? "&" : "?"}limit=${limit}${cursor ? `&cursor=${cursor}` : ""}`,
  );

/** A list with all its pages. Any other fields are those of the first. */
export async function readAll<List extends Page<unknown>>(path: string): Promise<List> {
  const first = await readPage<List>(path, 1000, null);
  for (let page = first; page.next; first.items.push(...page.items))
    page = await readPage(path, 1000, page.next);
  return first;
}

export function useAll<List extends Page<unknown>>(
  path: string,
  options: Options<List> = {},
): UseQueryResult<List> {
  return useQuery({ queryKey: [path, "all"], queryFn: () => readAll<List>(path), ...options });
}

/** A list that grows by a page whenever the reader asks for more. Any other fields are those of the first page. */
export function usePages<List extends Page<unknown>>(
  path: string,
  limit = 100,
  refetchInterval?: number,
): UseInfiniteQueryResult<List> {
  return useInfiniteQuery({
    queryKey: [path, "pages"],
    queryFn: ({ pageParam }) => readPage<List>(path, limit, pageParam),
    initialPageParam: null as string | null,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => ({ ...(pages[0] as List), items: pages.flatMap(({ items }) => items) }),
    refetchInterval,
    // A list stays up while a search in it is answered.
    placeholderData: (earlier, query) =>
      `${query?.queryKey[0]}`.split("?")[0] === path.split("?")[0] ? earlier : undefined,
  });
}

export type Action<Input, Answer = unknown> = Omit<UseMutationResult<Answer, Error, Input>, "mutate"> & {
  /** Does nothing while an earlier call is under way. */
  mutate(input: Input): void;
};

/** Something that changes the server. Whatever is on screen is read again afterwards. */
export function useAction<Input = void, Answer = unknown>(
  act: (input: Input) => Promise<Answer>,
): Action<Input, Answer> {
  // React learns of a pending action a moment late, and a second press can come within that moment.
  const isBusy = useRef(false);
  const action = useMutation({
    mutationFn: act,
    onSuccess: () => queries.invalidateQueries(),
    onSettled() {
      isBusy.current = false;
    },
  });
  return {
    ...action,
    mutate(input) {
      if (isBusy.current) return;
      isBusy.current = true;
      action.mutate(input);
    },
  };
}
