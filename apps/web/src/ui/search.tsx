import { useDeferredValue, useState } from "react";
import { useSearchParams } from "react-router";

/** A search box, and the query that it adds to a list's path. */
export function useSearch(label: string, name = "search") {
  // The address has it too, so that Back finds the list as it was.
  const [params, setParams] = useSearchParams();
  const [typed, setTyped] = useState(params.get(name) ?? "");
  const type = (text: string): void => {
    setTyped(text);
    setParams(
      [...[...params].filter(([key]) => key !== name), ...(text ? [[name, text] as [string, string]] : [])],
      { replace: true },
    );
  };
  const search = useDeferredValue(typed.trim());
  const box = (
    <input
      type="search"
      aria-label={label}
      placeholder="Search by name"
      maxLength={80}
      value={typed}
      onChange={({ target }) => type(target.value)}
    />
  );
  return { box, query: search && `?${new URLSearchParams({ search })}` };
}
