import { isUtf8 } from "node:buffer";
import type { Bot, Standing, Status, VersionWithFiles } from "@hilltop/contract";
import { languageOfFile } from "@hilltop/sandbox";
import { type BotRow, type Db, loadBoard } from "@hilltop/store";
import pMemoize from "p-memoize";
import { may, owns, type Viewer } from "../access.ts";
import { arenaAsSeen, hiddenAfter } from "./freeze.ts";

const NOT_BOOKED = { matchesDone: 0, matchesTotal: 0, score: null, rank: null, waitingFor: null };
const HIDDEN = { ...NOT_BOOKED, waitingFor: "Results are hidden until the host reveals them." };

/** Returns the function that shows this viewer a bot of the arena, with one of its versions. */
export function botShower(db: Db, viewer: Viewer): (row: BotRow) => Promise<Bot> {
  const { id: arenaId, revision } = arenaAsSeen(viewer);
  const frozenBoard = pMemoize((role: string) => loadBoard(db, arenaId, revision, role));
  return async (latest) => {
    const board = hiddenAfter(viewer) && (await frozenBoard(latest.role));
    const frozen = board
      ? [...board.items, ...board.references].find(({ botId }) => botId === latest.id)
      : undefined;
    const row = board ? asFrozen(latest, frozen, owns(viewer, latest)) : latest;
    const [{ problem }, status] = [row, statusOf(row)];
    return {
      ...row,
      status,
      own: owns(viewer, row),
      reference: row.isReference,
      provisional: status !== "playing" ? null : board ? HIDDEN : (row.provisional ?? NOT_BOOKED),
      rankedVersion: row.banReason !== null || row.withdrawnAt ? null : row.rankedVersion,
      problem:
        problem && !may(viewer, "inspect", row)
          ? { ...problem, stack: undefined, output: undefined }
          : problem,
      submittedAt: row.submittedAt.toISOString(),
    };
  };
}

/** Owners see their own status and problem, though not the game. To others, a version stays as the frozen board has it. */
function asFrozen(
  row: BotRow,
  frozen: Pick<Standing, "version" | "faults"> | undefined,
  isOwn: boolean,
): BotRow {
  const { problem, version, isJudgedSinceFreeze } = row;
  if (isOwn)
    return { ...row, problem: problem && isJudgedSinceFreeze ? { ...problem, replay: undefined } : problem };
  const rankedVersion = frozen?.version ?? null;
  if (!isJudgedSinceFreeze) return { ...row, rankedVersion };
  const isShown = version === rankedVersion;
  const status = isShown ? "ranked" : version < (rankedVersion ?? 0) ? "replaced" : "playing";
  return { ...row, rankedVersion, status, problem: null, faults: (isShown && frozen?.faults) || 0 };
}

export function statusOf({ status, banReason, withdrawnAt }: BotRow): Status {
  if (status === "replaced") return status;
  if (banReason !== null) return "banned";
  return withdrawnAt ? "withdrawn" : status;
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
