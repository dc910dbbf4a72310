import type { CreatedWebhook, Delivery, EventType, Page, Webhook } from "@hilltop/contract";
import { request, useAction, useAll, usePages } from "../api.ts";
import { formatTime } from "../format.ts";
import { Badge } from "../ui/badge.tsx";
import { Card, Code, Table } from "../ui/card.tsx";
import { ActionButton, Confirm, Field, type Fields, Form } from "../ui/forms.tsx";
import { showSecret } from "../ui/secrets.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useArena } from "./layout.tsx";

const POLL_MS = 5000;

const FORMAT_NAMES: Record<Webhook["format"], string> = {
  standard: "Signed JSON",
  discord: "Discord",
  slack: "Slack",
};

const EVENT_NAMES: Record<EventType, string> = {
  "rank.changed": "Ranks change",
  "version.problem": "A version has a problem",
  "arena.closed": "The arena closes",
  "arena.final": "The results are final",
  "bracket.round": "A round of a bracket is shown",
  "bracket.champion": "A bracket has its champion",
};

export function WebhooksTab() {
  const { arena, path: arenaPath } = useArena();
  const path = `${arenaPath}/webhooks`;
  const webhooks = useAll<Page<Webhook>>(path, { refetchInterval: POLL_MS });
  const add = useAction(async ({ url, top, format, allProblems, ...ticked }: Fields) => {
    const events = Object.keys({ ...ticked, ...(allProblems && { "version.problem": "on" }) });
    const body = { url, format, top: top ? Number(top) : undefined, events, allProblems: !!allProblems };
    if (body.events.length === 0) throw new Error("Tick at least one event.");
    const { secret } = await request<CreatedWebhook>("POST", path, body);
    if (format === "standard") showSecret("the secret that signs the webhook's events", secret);
  });
  return (
    <>
      <Card title="Add a webhook">
        <Form action={add} submit="Add" done="Added." clears>
          <Field label="URL">
            <input name="url" type="url" required placeholder="https://" />
          </Field>
          <Field label="Format">
            <select name="format">
              {Object.entries(FORMAT_NAMES).map(([format, name]) => (
                <option key={format} value={format}>
                  {name}
                </option>
              ))}
            </select>
          </Field>
          <Field label="Top places" hint="Leave it empty to hear of every place.">
            <input name="top" type="number" min={1} max={10_000} />
          </Field>
          <fieldset className="row">
            <legend>Send when</legend>
            {Object.entries(EVENT_NAMES).map(([type, name]) => (
              <label key={type} className="tick">
                <input type="checkbox" name={type} defaultChecked={type === "rank.changed"} /> {name}
              </label>
            ))}
            {arena.you.access === "host" && (
              <label className="tick">
                <input type="checkbox" name="allProblems" /> Any entrant has a problem
              </label>
            )}
          </fieldset>
        </Form>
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
  const deliveries = usePages<Page<Delivery>>(`${path}/deliveries`, 20, POLL_MS);
  const remove = (
    <Confirm label="Delete" question="Delete this webhook and its log?" act={() => request("DELETE", path)} />
  );
  return (
    <Card title={webhook.url} tools={remove}>
      <p>
        {FORMAT_NAMES[webhook.format]}, sent when{" "}
        {new Intl.ListFormat("en-GB", { type: "disjunction" }).format(
          webhook.events.map((type) => EVENT_NAMES[type].toLowerCase()),
        )}
        .
      </p>
      <p className="muted">
        Added by {webhook.owner}
        {webhook.top && `, for the top ${webhook.top}`}
        {webhook.allProblems && ", for every entrant's problems"}.{" "}
        {webhook.disabled && <Badge>disabled</Badge>} {webhook.disabledReason}
      </p>
      <Loaded query={deliveries}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty>Nothing has been sent to it yet.</Empty>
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
                        {event.type === "rank.changed"
                          ? `Revision ${event.data.revision}, ${event.data.role}`
                          : EVENT_NAMES[event.type]}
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
