import { isUtf8 } from "node:buffer";
import { seesOwnResults, versionAsSeen } from "@hilltop/contest";
import type { Bot, VersionWithFiles } from "@hilltop/contract";
import { languageOfFile } from "@hilltop/sandbox";
import { type BotRow, type Db, loadBoard } from "@hilltop/store";
import pMemoize from "p-memoize";
import { arenaAsSeen, hiddenAfter, may, owns, type Viewer } from "../access.ts";

const NOT_BOOKED = { matchesDone: 0, matchesTotal: 0, score: null, rank: null, waitingFor: null };
const HIDDEN = { ...NOT_BOOKED, waitingFor: "Results are hidden until the host reveals them." };

/** Returns the function that shows this viewer a bot of the arena, with one of its versions. */
export function botShower(db: Db, viewer: Viewer): (row: BotRow) => Promise<Bot> {
  const { id: arenaId, revision } = arenaAsSeen(viewer);
  const frozenBoard = pMemoize((role: string) => loadBoard(db, arenaId, revision, role));
  return async (row) => {
    const [board, isOwn] = [hiddenAfter(viewer) && (await frozenBoard(row.role)), owns(viewer, row)];
    const frozen = board && {
      isOwn: isOwn && seesOwnResults(viewer.arena, row),
      row: [...board.items, ...board.references].find(({ botId }) => botId === row.id),
    };
    const { problem, ...seen } = versionAsSeen(row, frozen);
    return {
      ...row,
      ...seen,
      rankedLanguage: seen.rankedVersion === null ? null : (frozen?.row?.language ?? row.rankedLanguage),
      own: isOwn,
      note: may(viewer, "inspect", row) ? row.note : null,
      reference: row.isReference,
      provisional: seen.status !== "playing" ? null : board ? HIDDEN : (row.provisional ?? NOT_BOOKED),
      problem:
        problem && !may(viewer, "inspect", row)
          ? { ...problem, stack: undefined, output: undefined }
          : problem,
      submittedAt: row.submittedAt.toISOString(),
    };
  };
}

export function showFiles(
  all: ReadonlyMap<string, Uint8Array>,
): Pick<VersionWithFiles, "files" | "binaryFiles"> {
  const isText = ([path, content]: [string, Uint8Array]): boolean =>
    isUtf8(content) && !languageOfFile(path, content)?.magic;
  const as = (encoding: BufferEncoding, files: [string, Uint8Array][]) =>
    Object.fromEntries(files.map(([path, content]) => [path, Buffer.from(content).toString(encoding)]));
  return {
    files: as("utf8", [...all].filter(isText)),
    binaryFiles: as(
      "base64",
      [...all].filter((file) => !isText(file)),
    ),
  };
}
