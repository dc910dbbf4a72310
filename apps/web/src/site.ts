import type { Site } from "@hilltop/contract";
import { useGet } from "./api.ts";

/** The server has written the name into the page, so it is right from the first moment. */
const name = document.querySelector<HTMLMetaElement>("meta[property='og:site_name']")?.content ?? "Hilltop";

export const useSite = (): Site =>
  useGet<Site>("/site", { staleTime: 60_000 }).data ?? { name, description: "" };
