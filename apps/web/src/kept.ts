// State that outlasts its component, so that a look at another tab loses nothing. It lasts as long as the page and its user.
import { type SetStateAction, useState, useSyncExternalStore } from "react";

export const kept = new Map<string, unknown>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useKept<Value>(key: string, initial: Value): [Value, (next: SetStateAction<Value>) => void] {
  const [first] = useState(initial);
  const read = (): Value => (kept.has(key) ? (kept.get(key) as Value) : first);
  const write = (next: SetStateAction<Value>): void => {
    kept.set(key, next instanceof Function ? next(read()) : next);
    for (const listener of listeners) listener();
  };
  return [useSyncExternalStore(subscribe, read), write];
}
