import { LIMITS, Refusal, Site, SitePatch } from "@hilltop/contract";
import * as store from "@hilltop/store";
import type { Routes } from "../context.ts";
import { asAdmin, routesOf } from "./route.ts";

export const siteRoutes: Routes = (app, { db }) => {
  const route = routesOf(app, "Arenas");

  route("GET /v1/site", "getSite", "Read the site's name and front page", {
    answer: Site,
    handle: () => store.loadSite(db),
  });

  route("PATCH /v1/site", "updateSite", "Change the site's name or front page", {
    ...asAdmin,
    body: SitePatch,
    answer: Site,
    options: { bodyLimit: LIMITS.arenaBodyBytes },
    async handle({ body: { expected = {}, ...changes } }) {
      const site = await store.updateSite(db, changes, expected);
      if (!site)
        throw new Refusal(
          409,
          "Someone has changed the site's words in the meantime. Nothing was saved.",
          "expected",
        );
      return site;
    },
  });
};
