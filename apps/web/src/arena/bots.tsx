import type { Bot, Page, Status } from "@hilltop/contract";
import { Link } from "react-router";
import { usePages } from "../api.ts";
import { capitalise } from "../format.ts";
import { useLanguageName } from "../languages.ts";
import { Badge } from "../ui/badge.tsx";
import { Card, Table } from "../ui/card.tsx";
import { useSearch } from "../ui/search.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useArena } from "./layout.tsx";

export function BotsTab() {
  const { box, query } = useSearch("Search the bots");
  const bots = usePages<Page<Bot>>(`${useArena().path}/bots${query}`);
  return (
    <Card title="Every bot" tools={box}>
      <Loaded query={bots}>
        {({ items }) =>
          items.length > 0 ? (
            <BotTable bots={items} show="author" />
          ) : (
            <Empty>{query ? "No bot has that name." : "Nobody has entered yet."}</Empty>
          )
        }
      </Loaded>
    </Card>
  );
}

/** A bot stays on the leaderboard with an earlier version, whatever becomes of its newest. */
export const statusOf = ({ rankedVersion, status }: Bot): Status =>
  rankedVersion === null ? status : "ranked";

export function BotTable({ bots, show }: { bots: Bot[]; show: "author" | "arena" }) {
  const languageName = useLanguageName();
  return (
    <Table label="Bots" columns={["Bot", "Status", "Role", capitalise(show), "Language", "#Version"]}>
      {bots.map((bot) => (
        <tr key={bot.id}>
          <th scope="row">
            <Link to={`/bots/${bot.id}`}>{bot.name}</Link>
            {bot.reference && <small>reference bot</small>}
          </th>
          <td>
            <Badge>{statusOf(bot)}</Badge>
            {statusOf(bot) !== bot.status && (
              <small>
                version {bot.version} is {bot.status}
              </small>
            )}
          </td>
          <td>{bot.role}</td>
          <td>{bot[show]}</td>
          <td>{languageName(bot.rankedLanguage ?? bot.language)}</td>
          <td className="number">{bot.rankedVersion ?? bot.version}</td>
        </tr>
      ))}
    </Table>
  );
}
