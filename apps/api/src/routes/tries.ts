import { LIMITS, NewTry, NewVersion, Refusal, Slug, Try, VersionWithFiles } from "@hilltop/contract";
import { type Game, rolesOf, unrankedEntrants } from "@hilltop/games";
import * as store from "@hilltop/store";
import { z } from "zod";
import { requireRoom } from "../actions/storage.ts";
import { gameOf, type Routes } from "../context.ts";
import { requireLanguage } from "../languages.ts";
import { requireOwner, userOf } from "../plugins/auth.ts";
import { findRole } from "../roles.ts";
import { acceptingUploads, sourceOf } from "../uploads.ts";
import { showFiles } from "../views/bots.ts";
import { asUser, ById, BySlug } from "./params.ts";

const tags = ["Bots"];
const DEFAULT_GAMES = 3;

export const tryRoutes: Routes = (app, context) => {
  const { db } = context;
  const showTry = async (row: store.TryRow): Promise<Try> => {
    const game = gameOf(context, await store.findArena(db, { id: row.arenaId }));
    const { live } = await store.currentTournaments(db, row.arenaId);
    return { ...row, seat: rolesOf(game, live.play.options, unrankedEntrants(game)).indexOf(row.role) };
  };

  app.post(
    "/v1/arenas/:slug/tries",
    {
      ...acceptingUploads(({ slug }) => store.findArena(db, { slug })),
      schema: {
        tags,
        operationId: "startTry",
        summary: "Play a few unranked games",
        params: BySlug,
        body: NewTry,
        response: { 202: Try },
      },
    },
    async (request, reply) => {
      const { body, params } = request;
      const arena = await store.findArena(db, params);
      const game = gameOf(context, arena);
      const { play } = (await store.currentTournaments(db, arena.id)).live;
      const role = findRole(game, body.role).id;
      const seats = rolesOf(game, play.options, unrankedEntrants(game));
      const rival = seats.find((_, seat) => seat !== seats.indexOf(role));
      const opponent = rival ? await findOpponent(db, arena, game, rival, body.opponent) : NOBODY;
      const source = await sourceOf(request);
      await requireLanguage(db, game, arena, source);
      const plan = {
        arenaId: arena.id,
        role,
        games: body.games ?? Math.min(DEFAULT_GAMES, play.gamesPerMatch),
        ...opponent,
      };
      const row = await db.transaction().execute(async (tx) => {
        const user = userOf(request);
        if (!user.admin) await requireFewTries(tx, user.id);
        await requireRoom(tx, context, arena, user, source);
        return store.addTry(tx, user.id, source, plan);
      });
      return reply
        .code(202)
        .header("location", `/v1/tries/${row.id}`)
        .send(await showTry(row));
    },
  );

  app.get(
    "/v1/tries/:id",
    {
      config: asUser,
      schema: { tags, operationId: "getTry", summary: "Read your try", params: ById, response: { 200: Try } },
    },
    async (request) => {
      const row = await store.findTry(db, request.params.id);
      requireOwner(request, row);
      return showTry(row);
    },
  );

  app.post(
    "/v1/uploads/preview",
    {
      ...acceptingUploads(async ({ slug }) => (slug ? store.findArena(db, { slug }) : undefined)),
      schema: {
        tags,
        operationId: "previewUpload",
        summary: "See an upload as a submission would store it",
        querystring: z.object({ slug: Slug.optional().describe("The arena whose limits apply.") }),
        body: NewVersion,
        response: {
          200: VersionWithFiles.pick({ language: true, entry: true, files: true, binaryFiles: true }),
        },
      },
    },
    async (request) => {
      const { files, ...start } = await sourceOf(request);
      return { ...start, ...showFiles(files) };
    },
  );
};

/** Tries go ahead of all other work, so these limits are counted in the database, across all API processes. */
async function requireFewTries(tx: store.Tx, userId: string): Promise<void> {
  const { running, recent } = await store.countTries(tx, userId);
  if (running >= LIMITS.triesAtOnce)
    throw new Refusal(429, `You have ${running} tries running. Wait for one to finish.`);
  if (recent >= LIMITS.triesPerMinute)
    throw new Refusal(429, `You may try ${LIMITS.triesPerMinute} times a minute. Wait a moment.`);
}

type Opponent = Pick<store.TryPlan, "opponentVersionId" | "opponentHouseBot">;

const NOBODY: Opponent = { opponentVersionId: null, opponentHouseBot: null };

async function findOpponent(
  db: store.Db,
  arena: store.ArenaRow,
  game: Game,
  role: string,
  wanted: string | undefined,
): Promise<Opponent> {
  const house = game.houseBots.filter((bot) => bot.role === role);
  const houseBot = wanted ? house.find(({ name }) => name.toLowerCase() === wanted.toLowerCase()) : house[0];
  if (houseBot) return { ...NOBODY, opponentHouseBot: houseBot.name };

  // With no house bot to meet, a bot plays against itself.
  if (!wanted && game.roles.length === 1) return NOBODY;

  const { items, references } = await store.loadBoard(db, arena.id, arena.revision, role);
  const standing =
    [...references, ...items].find(({ botId }) => botId === wanted) ?? (wanted ? undefined : references[0]);
  if (!standing) {
    const names = house.length > 0 ? `, or one of ${house.map(({ name }) => name).join(", ")}` : "";
    throw new Refusal(422, `opponent: must be the id of a ranked ${role}${names}.`, "opponent");
  }
  return {
    ...NOBODY,
    opponentVersionId: (await store.findVersion(db, standing.botId, standing.version)).versionId,
  };
}
