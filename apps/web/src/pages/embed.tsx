// The pages that other sites may frame. They change nothing, and every link opens the whole site in a tab of its own.
import type { Arena } from "@hilltop/contract";
import type { MouseEvent } from "react";
import { Link, Outlet, useLocation, useParams } from "react-router";
import { useGet } from "../api.ts";
import { type ArenaContext, FreezeNotice } from "../arena/layout.tsx";
import { useLive } from "../arena/live.ts";
import { useSite } from "../site.ts";
import { Loaded } from "../ui/states.tsx";

function openOutside(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  if (!link) return;
  link.target = "_blank";
  // This keeps the router from following the link within the frame.
  event.stopPropagation();
}

export function EmbedShell() {
  const [{ pathname }, { name }] = [useLocation(), useSite()];
  return (
    <main className="stack embed" onClickCapture={openOutside}>
      <Outlet />
      <Link className="small" to={pathname.replace("/embed", "")}>
        See this on {name}
      </Link>
    </main>
  );
}

export function EmbeddedArena() {
  const path = `/arenas/${encodeURIComponent(useParams().slug ?? "")}`;
  const arena = useGet<Arena>(path);
  useLive(arena.data?.slug);
  return (
    <Loaded query={arena}>
      {(arena) => (
        <>
          <h1>{arena.title}</h1>
          <FreezeNotice arena={arena} />
          <Outlet context={{ arena, path, enterPath: `${path}/enter` } satisfies ArenaContext} />
        </>
      )}
    </Loaded>
  );
}
