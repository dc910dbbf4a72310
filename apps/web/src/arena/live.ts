import type { Progress } from "@hilltop/contract";
import { useEffect, useState } from "react";
import { queries } from "../api.ts";
import { ROOT } from "../root.ts";

const RECONNECT_MS = 5000;

/** Follows an arena's events, and has the page's data read again when they say that it has changed. */
export function useLive(slug: string | undefined): { progress: Progress | undefined; isLost: boolean } {
  const [progress, setProgress] = useState<Progress>();
  const [isLost, setLost] = useState(false);

  useEffect(() => {
    if (!slug) return;
    let events: EventSource | undefined;
    let retry: number | undefined;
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
        if (state !== seen)
          void queries.invalidateQueries({
            predicate: ({ queryKey }) => /^\/(arenas|bots)\//.test(`${queryKey[0]}`),
          });
        seen = state;
      });
      events.onerror = () => {
        setLost(true);
        close();
        retry = window.setTimeout(open, RECONNECT_MS);
      };
    };
    open();
    document.addEventListener("visibilitychange", open);
    return () => {
      close();
      document.removeEventListener("visibilitychange", open);
    };
  }, [slug]);

  return { progress: progress?.arena === slug ? progress : undefined, isLost };
}
