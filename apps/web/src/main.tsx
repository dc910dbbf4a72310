import { QueryClientProvider } from "@tanstack/react-query";
import { lazy, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { BrowserRouter, Route, Routes } from "react-router";
import { AccountPage } from "./account/page.tsx";
import { queries } from "./api.ts";
import { BotsTab } from "./arena/bots.tsx";
import { WithGame } from "./arena/game.tsx";
import { HandTab } from "./arena/hand.tsx";
import { ArenaLayout } from "./arena/layout.tsx";
import { Boards, LeaderboardsTab } from "./arena/leaderboards.tsx";
import { MatchesTab } from "./arena/matches.tsx";
import { WebhooksTab } from "./arena/webhooks.tsx";
import { BotPage } from "./bot/page.tsx";
import { BracketTab } from "./bracket/page.tsx";
import { SeriesTab } from "./bracket/series.tsx";
import { ManageTab } from "./host/manage.tsx";
import { HostPage } from "./host/page.tsx";
import { ArenasPage } from "./pages/arenas.tsx";
import { EmbeddedArena, EmbedShell } from "./pages/embed.tsx";
import { GamePage } from "./pages/game.tsx";
import { MatchPage } from "./pages/match.tsx";
import { NotFoundPage, Shell } from "./pages/shell.tsx";
import { ROOT } from "./root.ts";
import "./styles/site.css";

// These bring large libraries that most visits don't need.
const EnterTab = lazy(async () => ({ default: (await import("./editor/enter.tsx")).EnterTab }));
const PeopleTab = lazy(async () => ({ default: (await import("./host/members.tsx")).PeopleTab }));
const ManualPage = lazy(async () => ({ default: (await import("./pages/manual.tsx")).ManualPage }));
const RulesTab = lazy(async () => ({ default: (await import("./arena/rules.tsx")).RulesTab }));

// The host may open the server itself, without the proxy that puts it under a path.
if (!`${location.pathname}/`.startsWith(`${ROOT}/`))
  history.replaceState(null, "", ROOT + location.pathname + location.search + location.hash);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      <BrowserRouter basename={ROOT}>
        <Routes>
          <Route path="embed" element={<EmbedShell />}>
            <Route path="arenas/:slug" element={<EmbeddedArena />}>
              <Route index element={<Boards />} />
              <Route path="bracket" element={<BracketTab />} />
            </Route>
            <Route path="matches/:id/games/:n" element={<GamePage />} />
          </Route>
          <Route element={<Shell />}>
            <Route index element={<ArenasPage />} />
            <Route path="arenas/:slug" element={<ArenaLayout />}>
              <Route index element={<LeaderboardsTab />} />
              <Route path="bracket" element={<BracketTab />} />
              <Route path="bracket/:round/:place" element={<SeriesTab />} />
              <Route path="matches" element={<MatchesTab />} />
              <Route path="bots" element={<BotsTab />} />
              <Route
                path="rules"
                element={
                  <WithGame>
                    <RulesTab />
                  </WithGame>
                }
              />
              <Route
                path="enter"
                element={
                  <WithGame>
                    <EnterTab />
                  </WithGame>
                }
              />
              <Route
                path="play"
                element={
                  <WithGame>
                    <HandTab />
                  </WithGame>
                }
              />
              <Route path="people" element={<PeopleTab />} />
              <Route path="webhooks" element={<WebhooksTab />} />
              <Route path="manage" element={<ManageTab />} />
            </Route>
            <Route path="bots/:id" element={<BotPage />} />
            <Route path="matches/:id" element={<MatchPage />} />
            <Route path="matches/:id/games/:n" element={<GamePage />} />
            <Route path="manual/*" element={<ManualPage />} />
            <Route path="account" element={<AccountPage />} />
            <Route path="host" element={<HostPage />} />
            <Route path="*" element={<NotFoundPage />} />
          </Route>
        </Routes>
      </BrowserRouter>
    </QueryClientProvider>
  </StrictMode>,
);
