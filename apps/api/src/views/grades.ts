// What staff take away from a contest: a row for each person, and the sources that count.
import { graderOf, holderOf } from "@hilltop/contest";
import type { ExportedBots, Standing } from "@hilltop/contract";
import { forExcel, spreadsheetOf } from "@hilltop/contract/spreadsheet";
import { mean } from "@hilltop/ranking";
import { gradebookOf } from "@hilltop/roster";
import * as store from "@hilltop/store";
import { zipSync } from "fflate";
import type { Viewer } from "../access.ts";
import { membersOf } from "../actions/members.ts";
import { basisFor } from "./report.ts";

const RESULT_HEADINGS = ["bot", "version", "submittedAt", "status", "rank", "score", "faults", "games"];

/** The latest revision's boards, and the versions on them, best first. */
async function readCounted(db: store.Db, arena: store.ArenaRow, roles: readonly string[]) {
  const versions = await store.allVersions(db, arena.id);
  const byNumber = new Map(versions.map((version) => [`${version.id} ${version.version}`, version]));
  const versionsOn = (rows: Pick<Standing, "botId" | "version">[]) =>
    rows.flatMap((row) => byNumber.get(`${row.botId} ${row.version}`) ?? []);
  const boards = await Promise.all(roles.map((role) => store.loadBoard(db, arena.id, arena.revision, role)));
  const entered = versions.filter(({ isReference }) => !isReference);
  const byRole = Map.groupBy(entered, ({ role }) => role);
  return {
    graders: boards.map(({ items }, index) => graderOf(items, byRole.get(roles[index] ?? "") ?? [])),
    versions: entered,
    ranked: versionsOn(boards.flatMap(({ items }) => items)),
    references: versionsOn(boards.flatMap(({ references }) => references)),
  };
}

/** In a game with several roles, each has its own columns. */
export async function makeGrades(db: store.Db, viewer: Viewer, roles: readonly string[]): Promise<string> {
  const { graders, versions, references } = await readCounted(db, viewer.arena, roles);
  const { tournamentId, counts } = await basisFor(db, viewer);
  const referenceIds = references.map(({ versionId }) => versionId);
  const seats = (await store.findSeatsAgainst(db, tournamentId, referenceIds)).filter((seat) =>
    counts(seat.versionId, seat),
  );
  const seatsOf = Map.groupBy(seats, ({ versionId }) => versionId);

  const state = await store.loadContest(db, viewer.arena, { isWhole: true });
  const members = membersOf(state);
  const others = new Map(
    versions.filter(({ teamId }) => !teamId).map(({ ownerId, author }) => [ownerId, author]),
  );
  for (const { userId } of members) others.delete(userId);
  const people = [
    ...members
      .filter(({ access }) => access === "entrant")
      .map((member) => ({ ...member, name: member.listedName ?? member.name })),
    ...[...others].map(([userId, name]) => ({ userId, name, studentId: null, email: null, team: null })),
  ];

  const opponentsOf = (role: string) =>
    references.filter((reference) => roles.length === 1 || reference.role !== role);
  const headingsOf = (role: string): string[] =>
    [...RESULT_HEADINGS, ...opponentsOf(role).map(({ name }) => `vs ${name}`)].map((heading) =>
      roles.length > 1 ? `${role} ${heading}` : heading,
    );
  const rows = people.map(({ userId, name, studentId, email, team }) => {
    const results = graders.flatMap((grade, index) => {
      const { status, version, row } = grade(holderOf(state, userId));
      const against = opponentsOf(roles[index] as string).map(({ versionId }) => {
        const met = seatsOf
          .get(version?.versionId ?? 0)
          ?.filter(({ versionIds }) => versionIds.includes(versionId));
        return met?.length ? mean(met.map((seat) => seat.mean)) : undefined;
      });
      const figures = [row?.rank, row?.score, row?.faults ?? version?.faults, row?.games];
      const entry = [version?.name, version?.version, version?.submittedAt.toISOString(), status];
      return [...entry, ...figures, ...against];
    });
    return [name, studentId, email, team, ...results];
  });
  return forExcel([["name", "studentId", "email", "team", ...roles.flatMap(headingsOf)], ...rows]);
}

export async function makeGradebook(
  db: store.Db,
  { arena }: Viewer,
  roles: readonly string[],
): Promise<string> {
  const { graders } = await readCounted(db, arena, roles);
  const state = await store.loadContest(db, arena, { isWhole: true });
  return forExcel(
    gradebookOf(
      state.members.filter(({ access }) => access === "entrant"),
      roles.map((role) => (roles.length > 1 ? `${arena.title} ${role}` : arena.title)),
      (member) => graders.map((grade) => grade(member).row?.score),
    ),
  );
}

/** JPlag takes each folder at the top as one submission, and Dolos reads its labels and times from `info.csv`. */
export async function makeSourceZip(
  db: store.Db,
  { arena }: Viewer,
  roles: readonly string[],
): Promise<Buffer> {
  const files: Record<string, Uint8Array> = Object.create(null);
  const info = [["filename", "full_name", "label", "created_at"]];
  const { ranked } = await readCounted(db, arena, roles);
  const byAuthor = [...Map.groupBy(ranked, ({ teamId, ownerId }) => teamId ?? ownerId).values()];
  const authorFolders = new Set(["info.csv"]);
  const listed: ExportedBots = [];
  for (const bots of byAuthor) {
    const [folder, botFolders] = [freeName(bots[0]?.author ?? "", authorFolders), new Set<string>()];
    for (const version of bots) {
      const root = bots.length > 1 ? `${folder}/${freeName(version.name, botFolders)}` : folder;
      const { files: own, ...start } = await store.loadSource(db, version.programId);
      const { name, role, description, ownerId, entrantName, teamId, author } = version;
      if (own.size > 0)
        listed.push({
          ...{ folder: root, name, role, ...start, description: description ?? undefined },
          owner: entrantName ? { id: ownerId, name: entrantName } : null,
          team: teamId && author,
        });
      for (const [path, content] of own) {
        files[`${root}/${path}`] = content;
        info.push([`${root}/${path}`, version.author, version.role, version.submittedAt.toISOString()]);
      }
    }
  }
  files["info.csv"] = Buffer.from(spreadsheetOf(info));
  files["bots.json"] = Buffer.from(JSON.stringify(listed, null, 2));
  return Buffer.from(zipSync(files, { level: 1 }));
}

/** A name that any file system takes as a folder's, and that isn't among `taken` in any letter case. It is added to those. */
function freeName(text: string, taken: Set<string>): string {
  const safe = text
    .replace(/[^\p{L}\p{N}_-]+/gu, "_")
    .replace(/^-/, "_")
    .slice(0, 60)
    .toWellFormed();
  let name = safe;
  for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${safe}_${number}`;
  taken.add(name.toLowerCase());
  return name;
}
