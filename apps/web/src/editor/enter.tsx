import type { Bot, Page, Starter, VersionWithFiles } from "@hilltop/contract";
import { keepPreviousData } from "@tanstack/react-query";
import { Link, useSearchParams } from "react-router";
import { useAll, useGet } from "../api.ts";
import { useGame } from "../arena/game.tsx";
import { isStaffOf, useArena } from "../arena/layout.tsx";
import { takes, useLanguages } from "../languages.ts";
import { Empty, Loaded } from "../ui/states.tsx";
import { starterFor } from "./draft.ts";
import { Workbench } from "./workbench.tsx";

export function EnterTab() {
  const [{ arena }, game] = [useArena(), useGame()];
  const [search] = useSearchParams();
  const botId = search.get("bot");
  const starters = useAll<Page<Starter>>(`/games/${game.id}/starters`);
  const role = arena.roles.find((each) => each === search.get("role")) ?? arena.roles[0] ?? "";
  const [allowed, languages] = [arena.settings.languages, useLanguages()];
  const isEditable = (language: string): boolean =>
    allowed?.includes(language) !== false &&
    !languages?.some((each) => each.id === language && (each.binary || !takes(arena, each)));
  return (
    <Loaded query={starters}>
      {({ items }) => {
        const usable = items.filter(({ language }) => isEditable(language));
        const first = allowed?.includes("javascript") === false ? usable[0]?.language : undefined;
        return botId ? (
          <NextVersion key={botId} id={botId} starters={usable} />
        ) : (
          <Workbench key={role} starters={usable} initial={starterFor(usable, role, first ?? "javascript")} />
        );
      }}
    </Loaded>
  );
}

function NextVersion({ id, starters }: { id: string; starters: Starter[] }) {
  const { arena, path } = useArena();
  const bot = useGet<Bot>(`/bots/${encodeURIComponent(id)}`);
  const source = useGet<VersionWithFiles>(`/bots/${bot.data?.id}/versions/${bot.data?.version}`, {
    enabled: !!bot.data,
    // The editor stays up while a newer version is read.
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={bot}>
      {(bot) => (
        <Loaded query={source}>
          {({ files, binaryFiles, language, entry, version }) =>
            files && (bot.own || isStaffOf(arena)) ? (
              <Workbench
                starters={starters}
                bot={bot}
                initial={{ role: bot.role, language, entry, files, binaryFiles, base: version }}
              />
            ) : (
              <Empty>
                Only its owner can edit {bot.name}, and a draft of theirs is kept until they{" "}
                <Link to="/account">sign in</Link>. You can{" "}
                <Link to={`${path}/enter?role=${bot.role}`}>write a bot of your own</Link>.
              </Empty>
            )
          }
        </Loaded>
      )}
    </Loaded>
  );
}
