import type { ServerInfo } from "@hilltop/contract";
import { Link, useNavigate } from "react-router";
import { request, useAction } from "../api.ts";
import { WithGame } from "../arena/game.tsx";
import { useArena } from "../arena/layout.tsx";
import { useUser } from "../session.ts";
import { Card } from "../ui/card.tsx";
import { ActionButton, Confirm, Field, type Fields, Form } from "../ui/forms.tsx";
import { Empty } from "../ui/states.tsx";
import { useProposals } from "./proposals.tsx";
import { NextStage, SettingsCard } from "./settings.tsx";

export function ManageTab() {
  const [{ arena, path }, isAdmin] = [useArena(), useUser()?.admin];
  if (arena.you.access !== "host") return <Empty>This page is for the arena's hosts.</Empty>;
  return (
    <div className="with-aside">
      <WithGame>
        <SettingsCard />
      </WithGame>
      <div className="stack">
        {arena.frozen && <Reveal />}
        <Rerun />
        <Closing />
        <Card title="Bans">
          <p className="muted">
            Ban or reinstate a bot on its own page. <Link to={`${path}/bots`}>See every bot</Link>.
          </p>
        </Card>
        {isAdmin && (
          <details>
            <summary>Go on to a next stage</summary>
            <WithGame>
              <NextStage />
            </WithGame>
          </details>
        )}
        <Deleting />
      </div>
    </div>
  );
}

function Reveal() {
  const { arena, path } = useArena();
  if (arena.holdsRounds)
    return (
      <Card title="Rounds">
        <p className="muted">
          Reveal them one by one, <Link to={`${path}/bracket`}>on the bracket's page</Link>.
        </p>
      </Card>
    );
  return (
    <Card title="Freeze">
      <p className="muted">Entrants see the results as they were when the freeze began.</p>
      <div>
        <Confirm
          label="Reveal"
          question={`Everyone gets to see the newest results.${arena.final ? "" : " They are not final yet."}`}
          act={() => request("POST", `${path}/reveal`)}
        />
      </div>
    </Card>
  );
}

function Rerun() {
  const { arena, path } = useArena();
  const rerun = ({ seed }: Fields) => request("POST", `${path}/tournaments`, { seed: seed || undefined });
  const start = useAction(rerun);
  const seedField = (
    <Field label="New seed" hint="Leave it empty to keep the present one.">
      <input name="seed" maxLength={200} autoComplete="off" />
    </Field>
  );
  if (arena.rerunId)
    return (
      <Card title="Rerun">
        <p role="status">
          {arena.phase === "final-run"
            ? "The final run is being played. If you cancel it, nothing is final until you rerun, or turn the final run off."
            : "A rerun is being played. The leaderboards change when it is complete."}
        </p>
        <div>
          <ActionButton act={() => request("DELETE", `/tournaments/${arena.rerunId}`)}>
            Cancel the rerun
          </ActionButton>
        </div>
      </Card>
    );
  return (
    <Card title="Rerun">
      {arena.phase === "final-run" && arena.waitingFor && (
        <p className="notice busy" role="status">
          {arena.waitingFor}
        </p>
      )}
      {arena.needsRerun && (
        <p className="notice busy" role="status">
          Your settings differ from those being played. They take effect with a rerun.
        </p>
      )}
      {arena.final ? (
        <div>
          <Confirm
            label="Rerun everything"
            question="The results are final. A rerun replaces them."
            act={rerun}
          >
            {seedField}
          </Confirm>
        </div>
      ) : (
        <Form action={start} submit="Rerun everything">
          {seedField}
        </Form>
      )}
    </Card>
  );
}

function Closing() {
  const { arena, path } = useArena();
  const { propose, question } = useProposals();
  const expected = { settings: { closesAt: arena.settings.closesAt } };
  const closeAt = (closesAt: string | null) => propose({ arena: { settings: { closesAt }, expected } });
  return (
    <Card title="Closing">
      <p className="muted">
        {arena.closed
          ? "Opening a final arena has everything played again, on a new seed if the old one has been shown."
          : "Closing refuses new bots. What has come in is played, and the leaderboards are then final."}{" "}
        To give one team more time, see <Link to={`${path}/people`}>its members</Link>.
      </p>
      <div>
        {arena.closed ? (
          <ActionButton act={() => closeAt(null)}>Open again</ActionButton>
        ) : (
          <Confirm
            label="Close now"
            question="Nobody can submit or withdraw after this, unless they have an extension."
            act={async () => closeAt((await request<ServerInfo>("GET", "/server")).time)}
          />
        )}
      </div>
      {question}
    </Card>
  );
}

function Deleting() {
  const [{ arena, path }, navigate] = [useArena(), useNavigate()];
  const remove = async ({ typed = "" }: Fields): Promise<void> => {
    if (![arena.slug, arena.title].includes(typed.trim())) throw new Error("That is not this arena's name.");
    await request("DELETE", path, { confirm: arena.slug });
    await navigate("/");
  };
  return (
    <Card title="Deleting">
      <div>
        <Confirm
          label="Delete the arena"
          question="Its bots, sources, matches and leaderboards go for good."
          act={remove}
        >
          <Field label={`Type ${arena.slug} to confirm`}>
            <input name="typed" required autoComplete="off" autoCapitalize="none" />
          </Field>
        </Confirm>
      </div>
    </Card>
  );
}
