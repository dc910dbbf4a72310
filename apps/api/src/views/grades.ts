// What staff take away from a contest: a row for each person, and the sources that count.
import type { Standing } from "@hilltop/contract";
import { spreadsheetOf } from "@hilltop/contract/spreadsheet";
import * as store from "@hilltop/store";
import { zipSync } from "fflate";
import { owns } from "../access.ts";
import { statusOf } from "./bots.ts";

/** The latest revision's rows, best first, each with its version. */
async function readCounted(db: store.Db, arena: store.ArenaRow, roles: readonly string[]) {
  const versions = await store.allVersions(db, arena.id);
  const byNumber = new Map(versions.map((version) => [`${version.id} ${version.version}`, version]));
  const withVersions = <Row extends Pick<Standing, "botId" | "version">>(rows: Row[]) =>
    rows.flatMap((row) => {
      const version = byNumber.get(`${row.botId} ${row.version}`);
      return version ? { row, version } : [];
    });
  const boards = await Promise.all(roles.map((role) => store.loadBoard(db, arena.id, arena.revision, role)));
  return {
    versions: versions.filter(({ isReference }) => !isReference),
    ranked: withVersions(boards.flatMap(({ items }) => items)),
    references: withVersions(boards.flatMap(({ references }) => references)).map(({ version }) => version),
  };
}

/** A person is graded by their team's best bot. In a game with several roles, each has its own columns. */
export async function makeGrades(
  db: store.Db,
  arena: store.ArenaRow,
  roles: readonly string[],
): Promise<string> {
  const { versions, ranked, references } = await readCounted(db, arena, roles);
  const { tournamentId } = await store.describeRevision(db, arena, arena.revision);
  const means = tournamentId
    ? await store.meansAgainst(
        db,
        tournamentId,
        references.map(({ versionId }) => versionId),
      )
    : undefined;

  const members = await store.listMembers(db, arena.id);
  const others = new Map(
    versions.filter(({ team }) => team === null).map(({ ownerId, author }) => [ownerId, author]),
  );
  for (const { userId } of members) others.delete(userId);
  const people = [
    ...members.filter(({ access }) => access === "entrant"),
    ...[...others].map(([userId, name]) => ({ userId, name, studentId: null, email: null, team: null })),
  ];

  const opponentsOf = (role: string) =>
    references.filter((reference) => roles.length === 1 || reference.role !== role);
  const headingsOf = (role: string): string[] =>
    [
      "bot",
      "version",
      "submittedAt",
      "status",
      "rank",
      "score",
      "faults",
      "games",
      ...opponentsOf(role).map(({ name }) => `vs ${name}`),
    ].map((heading) => (roles.length > 1 ? `${role} ${heading}` : heading));
  const rows = people.map(({ userId, name, studentId, email, team }) => {
    const person = {
      user: { id: userId, name, admin: false },
      place: { access: "entrant", team, closesAt: null },
    } as const;
    const results = roles.flatMap((role) => {
      const isTheirs = (version: store.BotRow): boolean => version.role === role && owns(person, version);
      const best = ranked.find(({ version }) => isTheirs(version));
      const version = best?.version ?? versions.findLast(isTheirs);
      const status = best ? "ranked" : version ? statusOf(version) : "not submitted";
      const { rank, score, games, faults = version?.faults } = best?.row ?? {};
      const against = opponentsOf(role).map(
        ({ versionId }) => best && means?.get(`${best.version.versionId} ${versionId}`),
      );
      return [
        version?.name,
        version?.version,
        version?.submittedAt.toISOString(),
        status,
        rank,
        score,
        faults,
        games,
        ...against,
      ];
    });
    return [name, studentId, email, team, ...results];
  });
  // Without this mark, Excel reads accented names as another encoding.
  return `\ufeff${spreadsheetOf([["name", "studentId", "email", "team", ...roles.flatMap(headingsOf)], ...rows])}`;
}

/** JPlag takes each folder at the top as one submission, and Dolos reads its labels and times from `info.csv`. */
export async function makeSourceZip(
  db: store.Db,
  arena: store.ArenaRow,
  roles: readonly string[],
): Promise<Buffer> {
  const files: Record<string, Uint8Array> = Object.create(null);
  const info = [["filename", "full_name", "label", "created_at"]];
  const { ranked } = await readCounted(db, arena, roles);
  const byAuthor = [...Map.groupBy(ranked, ({ version }) => version.team ?? version.ownerId).values()];
  const authorFolders = new Set(["info.csv"]);
  for (const bots of byAuthor) {
    const [folder, botFolders] = [freeName(bots[0]?.version.author ?? "", authorFolders), new Set<string>()];
    for (const { version } of bots) {
      const root = bots.length > 1 ? `${folder}/${freeName(version.name, botFolders)}` : folder;
      for (const [path, content] of (await store.loadSource(db, version.programId)).files) {
        files[`${root}/${path}`] = content;
        info.push([`${root}/${path}`, version.author, version.role, version.submittedAt.toISOString()]);
      }
    }
  }
  files["info.csv"] = Buffer.from(spreadsheetOf(info));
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
