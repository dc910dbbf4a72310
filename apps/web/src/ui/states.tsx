import type { UseInfiniteQueryResult, UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";

export function Loading() {
  return (
    <p className="state loading" role="status">
      Loading…
    </p>
  );
}

export function Empty({ children }: { children: ReactNode }) {
  return <p className="state">{children}</p>;
}

export function Failure({ error, children }: { error: Error | null; children?: ReactNode }) {
  if (!error) return null;
  return (
    <p className="notice bad" role="alert">
      {error.message} {children}
    </p>
  );
}

/** Shows a query's data, or honestly why there is none. Data that has gone stale stays up, under the error. A list offers its next page. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data> | UseInfiniteQueryResult<Data>;
  children(data: Data): ReactNode;
}) {
  if (query.isPending) return <Loading />;
  return (
    <>
      <Failure error={query.error}>
        <button type="button" onClick={() => query.refetch()}>
          Try again
        </button>
      </Failure>
      {query.data !== undefined && children(query.data)}
      {"hasNextPage" in query && query.hasNextPage && (
        <button type="button" aria-busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
          Show more
        </button>
      )}
    </>
  );
}
