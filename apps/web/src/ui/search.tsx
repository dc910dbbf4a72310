import { useDeferredValue, useState } from "react";

/** A search box, and the query that it adds to a list's path. */
export function useSearch(label: string) {
  const [typed, setTyped] = useState("");
  const search = useDeferredValue(typed.trim());
  const box = (
    <input
      type="search"
      aria-label={label}
      placeholder="Search by name"
      maxLength={80}
      value={typed}
      onChange={({ target }) => setTyped(target.value)}
    />
  );
  return { box, query: search && `?${new URLSearchParams({ search })}` };
}
