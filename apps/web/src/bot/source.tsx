import type { VersionWithFiles } from "@hilltop/contract";
import { structuredPatch } from "diff";
import { useMemo, useState } from "react";
import { useGet } from "../api.ts";
import { Card, Code } from "../ui/card.tsx";
import { Empty, Loaded } from "../ui/states.tsx";

/** Two long files that share little would take minutes to compare. */
const DIFF_MS = 1000;
const LINE_CLASSES: Record<string, string> = { "+": "added", "-": "removed", "@": "muted" };

/** `numbers` are the bot's versions, oldest first. */
export function Source({ botId, numbers }: { botId: string; numbers: number[] }) {
  const [chosen, choose] = useState<number>();
  const shown = numbers.find((number) => number === chosen) ?? numbers.at(-1);
  const previous = numbers.findLast((number) => number < (shown ?? 0));
  const source = useGet<VersionWithFiles>(`/bots/${botId}/versions/${shown}`);
  const before = useGet<VersionWithFiles>(`/bots/${botId}/versions/${previous}`, {
    enabled: !!previous && !!source.data?.files,
  });
  const picker = source.data?.files && numbers.length > 1 && (
    <select aria-label="Version" value={shown} onChange={({ target }) => choose(Number(target.value))}>
      {numbers.map((number) => (
        <option key={number} value={number}>
          Version {number}
        </option>
      ))}
    </select>
  );
  return (
    <Card title="Source" tools={picker}>
      <Loaded query={source}>
        {(version) =>
          version.files ? (
            <>
              {before.data && <Changes before={before.data} after={version} />}
              <Files {...version} />
            </>
          ) : (
            <Empty>This source is private.</Empty>
          )
        }
      </Loaded>
    </Card>
  );
}

function Files({ files = {}, binaryFiles = {}, entry }: VersionWithFiles) {
  return (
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
  );
}

function Changes({ before, after }: { before: VersionWithFiles; after: VersionWithFiles }) {
  const lines = useMemo(() => linesOfDiff(before, after), [before, after]);
  return (
    <details open>
      <summary>Changes since version {before.version}</summary>
      <Code label="Changes">
        {lines.length === 0 && "The files are the same."}
        {[...lines.entries()].map(([index, line]) => (
          <span key={index} className={`diff-line ${LINE_CLASSES[line.charAt(0)] ?? ""}`}>
            {line}
          </span>
        ))}
      </Code>
    </details>
  );
}

function linesOfDiff(before: VersionWithFiles, after: VersionWithFiles): string[] {
  const [old, now, oldBinary, nowBinary] = [
    before.files,
    after.files,
    before.binaryFiles,
    after.binaryFiles,
  ].map((files) => new Map(Object.entries(files ?? {}))) as [
    Map<string, string>,
    Map<string, string>,
    Map<string, string>,
    Map<string, string>,
  ];
  const changed = (a: Map<string, string>, b: Map<string, string>): string[] =>
    [...new Set([...a.keys(), ...b.keys()])].filter((path) => a.get(path) !== b.get(path)).sort();
  const texts = changed(old, now).flatMap((path) => {
    const patch = structuredPatch(path, path, old.get(path) ?? "", now.get(path) ?? "", "", "", {
      timeout: DIFF_MS,
    });
    if (!patch) return `@ ${path} has changed too much to show.`;
    return patch.hunks.flatMap(({ newStart, lines }) => [
      `@ ${path}, line ${newStart}`,
      ...lines.filter((line) => !line.startsWith("\\")),
    ]);
  });
  return [...texts, ...changed(oldBinary, nowBinary).map((path) => `@ ${path} has changed. It is not text.`)];
}
