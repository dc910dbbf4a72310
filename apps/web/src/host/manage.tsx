import type { ServerInfo } from "@hilltop/contract";
import { Link } from "react-router";
import { request, useAction } from "../api.ts";
import { useArena } from "../arena/layout.tsx";
import { Card } from "../ui/card.tsx";
import { ActionButton, Confirm, Field, type Fields, Form } from "../ui/forms.tsx";
import { HostOnly } from "./page.tsx";
import { SettingsCard } from "./settings.tsx";

export function ManageTab() {
  const { arena, path } = useArena();
  const closeAt = (closesAt: string | null) => request("PATCH", path, { settings: { closesAt } });
  return (
    <HostOnly>
      <div className="with-aside">
        <SettingsCard />
        <div className="stack">
          <Rerun />
          <Card title="Closing">
            <p className="muted">
              {arena.closed
                ? "Opening a final arena draws a new seed for the next rerun, because the old one has been shown."
                : "Closing refuses new bots. What has come in is played, and the leaderboards are then final."}
            </p>
            <div>
              {arena.closed ? (
                <ActionButton act={() => closeAt(null)}>Open again</ActionButton>
              ) : (
                <Confirm
                  label="Close now"
                  question="Nobody can submit or withdraw after this."
                  act={async () => closeAt((await request<ServerInfo>("GET", "/server")).time)}
                />
              )}
            </div>
          </Card>
          <Card title="Bans">
            <p className="muted">
              Ban or reinstate a bot on its own page. <Link to={`${path}/bots`}>See every bot</Link>.
            </p>
          </Card>
        </div>
      </div>
    </HostOnly>
  );
}

function Rerun() {
  const { arena, path } = useArena();
  const start = useAction(({ seed }: Fields) =>
    request("POST", `${path}/tournaments`, { seed: seed || undefined }),
  );
  return (
    <Card title="Rerun">
      {arena.rerunId ? (
        <>
          <p role="status">A rerun is being played. The leaderboards change when it is complete.</p>
          <div>
            <ActionButton act={() => request("DELETE", `/tournaments/${arena.rerunId}`)}>
              Cancel the rerun
            </ActionButton>
          </div>
        </>
      ) : (
        <>
          {arena.needsRerun && (
            <p className="notice busy" role="status">
              Your settings differ from those being played. They take effect with a rerun.
            </p>
          )}
          <Form action={start} submit="Rerun everything">
            <Field label="New seed" hint="Leave it empty to keep the present one.">
              <input name="seed" maxLength={200} autoComplete="off" />
            </Field>
          </Form>
        </>
      )}
    </Card>
  );
}
