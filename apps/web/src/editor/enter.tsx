import type { Bot, Page, Starter, VersionWithFiles } from "@hilltop/contract";
import { useSearchParams } from "react-router";
import { useAll, useGet } from "../api.ts";
import { useArena } from "../arena/layout.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { starterFor } from "./draft.ts";
import { Workbench } from "./workbench.tsx";

export function EnterTab() {
  const { arena, game } = useArena();
  const [search] = useSearchParams();
  const botId = search.get("bot");
  const starters = useAll<Page<Starter>>(`/games/${game.id}/starters`);
  const role = arena.roles.find((each) => each === search.get("role")) ?? arena.roles[0] ?? "";
  return (
    <Loaded query={starters}>
      {({ items }) =>
        botId ? (
          <NextVersion id={botId} starters={items} />
        ) : (
          <Workbench key={role} starters={items} initial={starterFor(items, role, "javascript")} />
        )
      }
    </Loaded>
  );
}

function NextVersion({ id, starters }: { id: string; starters: Starter[] }) {
  const bot = useGet<Bot>(`/bots/${encodeURIComponent(id)}`, { staleTime: "static" });
  const source = useGet<VersionWithFiles>(`/bots/${bot.data?.id}/versions/${bot.data?.version}`, {
    enabled: !!bot.data,
  });
  return (
    <Loaded query={bot}>
      {(bot) => (
        <Loaded query={source}>
          {({ files, binaryFiles, language, entry }) =>
            files ? (
              <Workbench
                starters={starters}
                bot={bot}
                initial={{ role: bot.role, language, entry, files, binaryFiles }}
              />
            ) : (
              <Empty>Sign in as this bot's owner to edit it.</Empty>
            )
          }
        </Loaded>
      )}
    </Loaded>
  );
}
