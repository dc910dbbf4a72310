import type { BlockedTask, Page, QueueDepth, Warning, WorkerInfo } from "@hilltop/contract";
import { request, useAll, usePages } from "../api.ts";
import { formatNumber, formatTime } from "../format.ts";
import { Card, Table } from "../ui/card.tsx";
import { ActionButton } from "../ui/forms.tsx";
import { Empty, Loaded } from "../ui/states.tsx";

const LIVE = { refetchInterval: 2000 };

export function Warnings() {
  return useAll<Page<Warning>>("/warnings", LIVE).data?.items.map(({ message }) => (
    <p key={message} className="notice bad" role="alert">
      {message}
    </p>
  ));
}

export function Queue() {
  return (
    <Card title="Queue">
      <Loaded query={useAll<Page<QueueDepth>>("/queue", LIVE)}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty>There is no work to do.</Empty>
          ) : (
            <Table label="Tasks by kind" columns={["Work", "#Waiting", "#Running", "#Blocked"]}>
              {items.map(({ kind, waiting, running, blocked }) => (
                <tr key={kind}>
                  <th scope="row">{kind}</th>
                  <td className="number">{formatNumber(waiting)}</td>
                  <td className="number">{running}</td>
                  <td className="number">{blocked}</td>
                </tr>
              ))}
            </Table>
          )
        }
      </Loaded>
    </Card>
  );
}

export function BlockedWork() {
  const blocked = usePages<Page<BlockedTask>>("/queue/blocked", 100, LIVE.refetchInterval);
  const retryAll = !!blocked.data?.items.length && (
    <ActionButton act={() => request("POST", "/queue/blocked/retry")}>Retry all</ActionButton>
  );
  return (
    <Card title="Blocked work" tools={retryAll}>
      <Loaded query={blocked}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty>Nothing is blocked.</Empty>
          ) : (
            <Table label="Blocked tasks" columns={["Work", "Arena", "Reason", "Action"]}>
              {items.map(({ id, kind, arena, bots, reason }) => (
                <tr key={id}>
                  <td>
                    {kind} <small>{bots.join(" v ")}</small>
                  </td>
                  <td>{arena}</td>
                  <td>{reason}</td>
                  <td>
                    <ActionButton act={() => request("POST", `/queue/blocked/${id}/retry`)}>
                      Retry
                    </ActionButton>
                  </td>
                </tr>
              ))}
            </Table>
          )
        }
      </Loaded>
    </Card>
  );
}

export function Workers() {
  return (
    <Card title="Workers">
      <Loaded query={useAll<Page<WorkerInfo>>("/workers", LIVE)}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="notice bad">No worker is running, so submissions are refused.</p>
          ) : (
            <Table label="Live workers" columns={["Worker", "Slots", "Jail", "Languages"]}>
              {items.map(({ id, name, slots, jailed, languages, startedAt }) => (
                <tr key={id}>
                  <th scope="row">
                    {name} <small>since {formatTime(startedAt)}</small>
                  </th>
                  <td>{slots}</td>
                  <td>{jailed ? "yes" : "no"}</td>
                  <td>
                    {languages.flatMap(({ title, available }) => (available ? title : [])).join(", ")}
                    {languages.map(
                      ({ id, title, hint }) =>
                        hint && (
                          <small key={id}>
                            No {title}. {hint}
                          </small>
                        ),
                    )}
                  </td>
                </tr>
              ))}
            </Table>
          )
        }
      </Loaded>
    </Card>
  );
}
