import type { ApiError, Page, User } from "@hilltop/contract";
import {
  QueryClient,
  type UseQueryOptions,
  type UseQueryResult,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import { ROOT } from "./root.ts";
import { storedText } from "./stored.ts";

export const token = storedText("hilltop.token");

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

export const queries = new QueryClient({
  defaultOptions: {
    queries: {
      retry: (attempts, error) =>
        attempts < 2 && !(error instanceof RequestError && error.status >= 400 && error.status < 500),
    },
  },
});

export function signIn(next: string | null): void {
  token.set(next);
  void queries.invalidateQueries();
}

/** `path` comes after `/v1`. */
export async function request<Answer>(
  method: string,
  path: string,
  body?: unknown,
  as = token.get(),
): Promise<Answer> {
  const response = await fetch(`${ROOT}/v1${path}`, {
    method,
    headers: as ? { authorization: `Bearer ${as}` } : {},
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
  // A token that was replaced elsewhere would make even public pages fail.
  if (response.status === 401 && as !== null && as === token.get()) signIn(null);
  const { detail = `The server answered ${response.status}.`, errors } = (answer ?? {}) as Partial<ApiError>;
  throw new RequestError(response.status, detail, errors?.[0]?.field);
}

type Options<Answer> = Pick<UseQueryOptions<Answer>, "enabled" | "refetchInterval" | "staleTime">;

export function useGet<Answer>(path: string, options: Options<Answer> = {}): UseQueryResult<Answer> {
  return useQuery({ queryKey: [path], queryFn: () => request<Answer>("GET", path), ...options });
}

/** A list with all its pages. Any other fields are those of the first. */
export function useAll<List extends Page<unknown>>(
  path: string,
  options: Options<List> = {},
): UseQueryResult<List> {
  const read = (more: string) =>
    request<List>("GET", `${path}${path.includes("?") ? "&" : "?"}limit=1000${more}`);
  const queryFn = async (): Promise<List> => {
    const first = await read("");
    for (let page = first; page.next; first.items.push(...page.items))
      page = await read(`&cursor=${page.next}`);
    return first;
  };
  return useQuery({ queryKey: [path, "all"], queryFn, ...options });
}

/** Something that changes the server. Whatever is on screen is read again afterwards. */
export function useAction<Input = void, Answer = unknown>(act: (input: Input) => Promise<Answer>) {
  return useMutation({ mutationFn: act, onSuccess: () => queries.invalidateQueries() });
}

/** Null for a stranger, and undefined until we know. */
export function useUser(): User | null | undefined {
  const current = token.use();
  const queryFn = () => request<User>("GET", "/users/me", undefined, current);
  const { data } = useQuery({
    queryKey: ["/users/me", current],
    queryFn,
    enabled: current !== null,
    staleTime: 60_000,
  });
  return current === null ? null : data;
}
