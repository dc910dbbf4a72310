import type { Client } from "@hilltop/cli/remote/client";
import type { CreatedWebhook, Credentials, Language, LanguageId, Page } from "@hilltop/contract";
import { makeRandom } from "@hilltop/games";
import { findArena } from "@hilltop/store";
import { ARENA, arenaSettled, type Boards, createArena, readBoards, SLUG } from "./arena.ts";
import { entries } from "./bots.ts";
import { checkBlame, checkLeaderboards, checkMatches, checkSubmissions, latestOf } from "./checks/contest.ts";
import { checkDeliveries } from "./checks/webhooks.ts";
import type { Member } from "./cluster.ts";
import { Entrants } from "./entrants.ts";
import { FAULTS, type FaultName } from "./faults/index.ts";
import { eventually, requireEqual } from "./promises.ts";
import { type Scene, tasksIn } from "./scene.ts";
import { admitAwkward, openSideArenas, SIDE_PATHS, sideResults } from "./side-arenas.ts";
import { playUndisturbed } from "./undisturbed.ts";

const FIRST_SUBMISSIONS = 4;
const GUESTS: readonly LanguageId[] = ["java", "python", "lua", "c"];

export interface Plan {
  seed: number;
  workers: number;
  /** The seed decides their order. */
  faults: readonly FaultName[];
  /** Whether one bot is in another language than JavaScript. */
  hasGuest: boolean;
  /** Whether the awkward entrant competes for the workers, and hangs webhooks on the arena. */
  hasAwkward?: boolean;
  onStep?(step: string): void;
}

/** Plays a contest through the plan's faults, and checks how it has ended. */
export async function playContest(
  { seed, faults, hasGuest, hasAwkward, onStep }: Plan,
  setting: Omit<Scene, "entrants" | "arenaId" | "random">,
  onError: (error: Error) => void,
) {
  const { cluster, db, receiver } = setting;
  const anyAdmin = () => (cluster.serving("api")[0] as Member).admin;
  const arenaSeed = `secret-seed-${seed}`;
  await createArena(anyAdmin(), arenaSeed);
  const webhook = await anyAdmin().post<CreatedWebhook>(`${ARENA}/webhooks`, {
    url: await receiver.listen(),
  });
  const users = await Promise.all(
    ["ann", "bob", "cy"].map((name) => anyAdmin().post<Credentials>("/v1/users", { name })),
  );
  const languages = (await anyAdmin().get<Page<Language>>("/v1/languages")).items;
  const guest = languages.find(
    ({ id, available }) => hasGuest && available && id === GUESTS[seed % GUESTS.length],
  );

  const entrants = new Entrants(cluster, users, entries(makeRandom(`bots ${seed}`), guest?.id), onError);
  const random = makeRandom(`faults ${seed}`);
  const scene = { ...setting, entrants, random, arenaId: (await findArena(db, { slug: SLUG })).id };
  for (let count = 0; count < FIRST_SUBMISSIONS; count++) await entrants.submit();
  await openSideArenas(anyAdmin(), arenaSeed);
  const sendAwkwardAway = hasAwkward ? await admitAwkward(anyAdmin()) : undefined;
  const rerunBefore = random.int(0, faults.length >> 1);
  for (const [index, name] of random.shuffle(faults).entries()) {
    if (index === rerunBefore) {
      onStep?.("rerun");
      await cluster.whole();
      for (const path of [ARENA, SIDE_PATHS[0] as string]) await startRerun(anyAdmin(), path);
    }
    onStep?.(name);
    await FAULTS[name](scene);
  }
  onStep?.("settle");
  await Promise.all([entrants.answered(), cluster.whole()]);

  const { receipts } = entrants;
  const admin = anyAdmin();
  const [progress, side, undisturbed] = await Promise.all([
    arenaSettled(admin).finally(() => onStep?.("settled")),
    sideResults(admin),
    playUndisturbed(arenaSeed, latestOf(receipts)),
  ]);
  await eventually("deliveries", "the last deliveries", async () => (await tasksIn(scene)).length === 0);

  await sendAwkwardAway?.(admin);

  onStep?.("check");
  const history: Boards[] = [];
  for (let revision = 0; revision <= progress.revision; revision++)
    history.push(await readBoards(admin, revision));
  await checkBlame(db);
  await checkSubmissions(admin, receipts);
  await checkMatches(admin, progress, history);
  checkLeaderboards(history.at(-1) as Boards, undisturbed.boards);
  requireEqual("leaderboard", "The ladder and the long match", side, undisturbed.side);
  const deliveries = await checkDeliveries(admin, webhook, receiver.accepted, history);

  const secrets = {
    "the arena's seed": arenaSeed,
    "the webhook's secret": webhook.secret.replace("whsec_", ""),
    ...Object.fromEntries(users.map(({ name, token }) => [`${name}'s token`, token])),
  };
  const figures = {
    faults: faults.length,
    submissions: receipts.length,
    resent: receipts.filter(({ sends }) => sends > 1).length,
    matches: progress.matchesDone,
    revisions: progress.revision,
    deliveries,
    duplicates: receiver.accepted.length - deliveries,
  };
  return { secrets, figures };
}

/** Asks until a rerun is there, since the API may not have found Postgres again yet. */
function startRerun(admin: Client, path: string): Promise<unknown> {
  return eventually("progress", `a rerun of ${path}`, () =>
    admin.post(`${path}/tournaments`, {}).catch(() => undefined),
  );
}
