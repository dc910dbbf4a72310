import type { Arena } from "@hilltop/contract";
import { IS_EMBED, SITE_URL } from "../root.ts";
import { Copy } from "./copy.tsx";

/** Copies the HTML that shows the page at `path` in another site. A private arena has nothing to show there. */
export function Embed({ arena, path }: { arena: Arena | undefined; path: string }) {
  if (IS_EMBED || !arena || arena.settings.visibility === "private") return null;
  return (
    <Copy
      text={`<iframe src="${SITE_URL}/embed${path}" title="${arena.slug}" width="100%" height="640" allowfullscreen></iframe>`}
    >
      Embed
    </Copy>
  );
}
