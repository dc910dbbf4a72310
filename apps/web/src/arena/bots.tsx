import type { Bot, Page } from "@hilltop/contract";
import { Link } from "react-router";
import { useAll } from "../api.ts";
import { capitalise } from "../format.ts";
import { useLanguageName } from "../languages.ts";
import { Badge } from "../ui/badge.tsx";
import { Card, Table } from "../ui/card.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useArena } from "./layout.tsx";

export function BotsTab() {
  const bots = useAll<Page<Bot>>(`${useArena().path}/bots`);
  return (
    <Card title="Every bot">
      <Loaded query={bots}>
        {({ items }) =>
          items.length > 0 ? <BotTable bots={items} show="author" /> : <Empty>Nobody has entered yet.</Empty>
        }
      </Loaded>
    </Card>
  );
}

export function BotTable({ bots, show }: { bots: Bot[]; show: "author" | "arena" }) {
  const languageName = useLanguageName();
  return (
    <Table label="Bots" columns={["Bot", "Status", "Role", capitalise(show), "Language", "#Version"]}>
      {bots.toReversed().map((bot) => (
        <tr key={bot.id}>
          <th scope="row">
            <Link to={`/bots/${bot.id}`}>{bot.name}</Link>
          </th>
          <td>
            <Badge>{bot.status}</Badge>
          </td>
          <td>{bot.role}</td>
          <td>{bot[show]}</td>
          <td>{languageName(bot.language)}</td>
          <td className="number">{bot.version}</td>
        </tr>
      ))}
    </Table>
  );
}
