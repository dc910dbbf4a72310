import type { Bot, Page, Version, VersionWithFiles } from "@hilltop/contract";
import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { request, useAll, useGet, useUser } from "../api.ts";
import { formatTime, pageOf } from "../format.ts";
import { useLanguageName } from "../languages.ts";
import { Badge } from "../ui/badge.tsx";
import { Card, Code, Table } from "../ui/card.tsx";
import { Confirm } from "../ui/forms.tsx";
import { Empty, Loaded } from "../ui/states.tsx";

export function Versions({ bot }: { bot: Bot }) {
  const languageName = useLanguageName();
  const versions = useAll<Page<Version>>(`/bots/${bot.id}/versions`);
  const [chosen, choose] = useState<number>();
  const [user, navigate] = [useUser(), useNavigate()];
  const remove = async (version: number, isLast: boolean): Promise<void> => {
    await request("DELETE", `/bots/${bot.id}/versions/${version}`);
    choose(undefined);
    if (isLast) await navigate(`/arenas/${bot.arena}`);
  };
  const shown = chosen ?? bot.version;
  const source = useGet<VersionWithFiles>(`/bots/${bot.id}/versions/${shown}`);
  const picker = source.data?.files && bot.version > 1 && (
    <select aria-label="Version" value={shown} onChange={({ target }) => choose(Number(target.value))}>
      {versions.data?.items.map(({ version }) => (
        <option key={version} value={version}>
          Version {version}
        </option>
      ))}
    </select>
  );
  return (
    <>
      <Card title="Versions">
        <Loaded query={versions}>
          {({ items }) => (
            <Table label="All versions" columns={["Version", "Status", "Language", "Submitted", "Problem"]}>
              {items
                .toReversed()
                .map(({ version, status, language, runtimeReason, submittedAt, problem }) => (
                  <tr key={version}>
                    <th scope="row">{version}</th>
                    <td>
                      <Badge>{status}</Badge>
                    </td>
                    <td>
                      {languageName(language)}
                      {runtimeReason && <small>Runs natively. {runtimeReason}</small>}
                    </td>
                    <td className="whole">{formatTime(submittedAt)}</td>
                    <td>
                      {problem?.replay ? (
                        <Link to={pageOf(problem.replay)}>{problem.message}</Link>
                      ) : (
                        problem?.message
                      )}
                      {status === "rejected" && (user?.admin || user?.name === bot.author) && (
                        <Confirm
                          label="Delete"
                          question={`Version ${version} and its source are deleted for good.`}
                          act={() => remove(version, items.length === 1)}
                        />
                      )}
                    </td>
                  </tr>
                ))}
            </Table>
          )}
        </Loaded>
      </Card>
      <Card title="Source" tools={picker}>
        <Loaded query={source}>
          {({ files, binaryFiles = {}, entry }) =>
            files ? (
              <>
                {Object.entries(files)
                  .sort(([a], [b]) => Number(b === entry) - Number(a === entry))
                  .map(([path, text]) => (
                    <details key={path} open={path === entry}>
                      <summary>{path}</summary>
                      <Code label={path}>{text}</Code>
                    </details>
                  ))}
                {Object.keys(binaryFiles).map((path) => (
                  <p key={path} className="muted">
                    {path} is not text.
                  </p>
                ))}
              </>
            ) : (
              <Empty>Sources are private in this arena.</Empty>
            )
          }
        </Loaded>
      </Card>
    </>
  );
}
