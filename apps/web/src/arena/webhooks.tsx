import type { CreatedWebhook, Delivery, Page, Webhook } from "@hilltop/contract";
import { request, useAction, useAll, useGet } from "../api.ts";
import { formatTime } from "../format.ts";
import { Badge } from "../ui/badge.tsx";
import { Card, Code, Table } from "../ui/card.tsx";
import { ActionButton, Confirm, Field, type Fields, Form, Secret } from "../ui/forms.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useArena } from "./layout.tsx";

export function WebhooksTab() {
  const path = `${useArena().path}/webhooks`;
  const webhooks = useAll<Page<Webhook>>(path);
  const add = useAction(({ url, top }: Fields) =>
    request<CreatedWebhook>("POST", path, { url, top: top ? Number(top) : undefined }),
  );
  return (
    <>
      <Card title="Add a webhook">
        <Form action={add} submit="Add">
          <Field label="URL" hint="It gets a signed POST whenever ranks change.">
            <input name="url" type="url" required placeholder="https://" />
          </Field>
          <Field label="Top places" hint="Leave it empty to hear of every place.">
            <input name="top" type="number" min={1} max={10_000} />
          </Field>
        </Form>
        {add.data && <Secret what="the secret that signs its events" value={add.data.secret} />}
      </Card>
      <Loaded query={webhooks}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty>There is no webhook yet.</Empty>
          ) : (
            items.map((webhook) => (
              <WebhookCard key={webhook.id} webhook={webhook} path={`${path}/${webhook.id}`} />
            ))
          )
        }
      </Loaded>
    </>
  );
}

function WebhookCard({ webhook, path }: { webhook: Webhook; path: string }) {
  const deliveries = useGet<Page<Delivery>>(`${path}/deliveries?limit=20`, { refetchInterval: 5000 });
  const remove = (
    <Confirm label="Delete" question="Delete this webhook and its log?" act={() => request("DELETE", path)} />
  );
  return (
    <Card title={webhook.url} tools={remove}>
      <p className="muted">
        Added by {webhook.owner}
        {webhook.top && `, for the top ${webhook.top}`}. {webhook.disabled && <Badge>disabled</Badge>}{" "}
        {webhook.disabledReason}
      </p>
      <Loaded query={deliveries}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty>No rank has changed since it was added.</Empty>
          ) : (
            <Table
              label={`Latest deliveries to ${webhook.url}`}
              columns={["Event", "Status", "Attempts", "Action"]}
            >
              {items.map(({ id, event, status, attempts, nextAttemptAt }) => (
                <tr key={id}>
                  <td>
                    <details>
                      <summary>
                        Revision {event.data.revision}, {event.data.role}
                      </summary>
                      <Code label={`Payload of ${id}`}>{JSON.stringify(event, null, 2)}</Code>
                    </details>
                  </td>
                  <td>
                    <Badge>{status}</Badge>
                    {nextAttemptAt && <small>next try {formatTime(nextAttemptAt)}</small>}
                  </td>
                  <td>
                    {attempts.map(({ at, statusCode, error }) => (
                      <small key={at}>
                        {formatTime(at)}: {statusCode ?? error}
                      </small>
                    ))}
                  </td>
                  <td>
                    <ActionButton act={() => request("POST", `${path}/deliveries/${id}/redeliver`)}>
                      Redeliver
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
