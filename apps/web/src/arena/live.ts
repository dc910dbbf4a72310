import type { Progress } from "@hilltop/contract";
import { useEffect, useState } from "react";
import { queries } from "../api.ts";
import { ROOT } from "../root.ts";

const RECONNECT_MS = 5000;
/** Matches may finish many times a second, and their lists are read again at most this often. */
const MATCHES_MS = 2000;

const readAgain = (paths: RegExp): void =>
  void queries.invalidateQueries({ predicate: ({ queryKey }) => paths.test(`${queryKey[0]}`) });

/** Follows an arena's events, and has the page's data read again when they say that it has changed. */
export function useLive(slug: string | undefined): { progress: Progress | undefined; isLost: boolean } {
  const [progress, setProgress] = useState<Progress>();
  const [isLost, setLost] = useState(false);

  useEffect(() => {
    if (!slug) return;
    let events: EventSource | undefined;
    let retry: number | undefined;
    let matchesDue: number | undefined;
    let seen = "";
    const close = (): void => {
      events?.close();
      clearTimeout(retry);
    };
    // A browser has six connections to a server, so a tab in the background gives its own back.
    const open = (): void => {
      close();
      if (document.hidden) return;
      events = new EventSource(`${ROOT}/v1/arenas/${slug}/events`);
      events.addEventListener("progress", ({ data }) => {
        const next: Progress = JSON.parse(data);
        setProgress(next);
        setLost(false);
        const { matchesDone: _done, matchesTotal: _total, ...rest } = next;
        const state = JSON.stringify(rest);
        if (state !== seen) readAgain(/^\/(arenas|bots)\//);
        else
          matchesDue ??= window.setTimeout(() => {
            matchesDue = undefined;
            readAgain(/\/(matches\?|report$)/);
          }, MATCHES_MS);
        seen = state;
      });
      events.onerror = () => {
        setLost(true);
        // The arena may have been deleted, or made private.
        readAgain(/^\/arenas\/[^/]+$/);
        close();
        retry = window.setTimeout(open, RECONNECT_MS);
      };
    };
    open();
    document.addEventListener("visibilitychange", open);
    return () => {
      close();
      clearTimeout(matchesDue);
      document.removeEventListener("visibilitychange", open);
    };
  }, [slug]);

  return { progress: progress?.arena === slug ? progress : undefined, isLost };
}
