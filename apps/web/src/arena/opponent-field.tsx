import type { Leaderboard } from "@hilltop/contract";
import { canPlay } from "@hilltop/contract/erased";
import type { ComponentProps } from "react";
import { useGet } from "../api.ts";
import { Field } from "../ui/forms.tsx";
import { useGame } from "./game.tsx";
import { useArena } from "./layout.tsx";

/** Chooses whom a visitor in `role` meets in an unranked game. */
export function OpponentField({
  role,
  ...select
}: { role: string } & Omit<ComponentProps<"select">, "role">) {
  const [{ arena, path }, game] = [useArena(), useGame()];
  const rival = arena.roles.find((other) => other !== role) ?? role;
  const { items: ranked = [], references = [] } =
    useGet<Leaderboard>(`${path}/leaderboards/${rival}`).data ?? {};
  const house = game.houseBots.filter((bot) => bot.role === rival);
  const known = [...house.map(({ name }) => name), ...[...ranked, ...references].map(({ botId }) => botId)];
  if (!arena.traits.hasOpponents) return null;
  return (
    <Field label="Opponent">
      <select {...select}>
        {house.length === 0 ? (
          <option value="">{rival === role ? "Itself" : "Choose one"}</option>
        ) : (
          <optgroup label="House bots">
            {house.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </optgroup>
        )}
        <optgroup label="On the leaderboard">
          {references.map(({ botId, name }) => (
            <option key={botId} value={botId}>
              {name} (reference)
            </option>
          ))}
          {ranked.filter(canPlay).map(({ botId, name, rank }) => (
            <option key={botId} value={botId}>
              {rank}. {name}
            </option>
          ))}
          {!!select.value && !known.includes(`${select.value}`) && (
            <option value={select.value}>The bot that you chose</option>
          )}
        </optgroup>
      </select>
    </Field>
  );
}
