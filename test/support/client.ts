import { expect } from "vitest";

export const ADMIN_TOKEN = "test-admin-token";

let serial = 0;

/** Calls the API as one user. `call` returns the whole answer; the verbs return the body of a success. */
export function clientOf(url, token?) {
  const call = async (method, path, body?, headers = {}) => {
    const isRaw = typeof body === "string" || body instanceof FormData;
    const response = await fetch(`${url}${path}`, {
      method,
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(body !== undefined && !(body instanceof FormData) && { "content-type": "application/json" }),
        ...headers,
      },
      body: isRaw ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  };
  const verb = (method) => async (path, body?) => {
    const answer = await call(method, path, body);
    if (answer.status >= 300) throw new Error(`${method} ${path}: ${answer.status} ${answer.body.detail}`);
    return answer.body;
  };
  return {
    token,
    call,
    get: verb("GET"),
    post: verb("POST"),
    put: verb("PUT"),
    patch: verb("PATCH"),
    delete: verb("DELETE"),
  };
}

/** What tests do with a running server, wherever it runs. */
export function driverOf(url) {
  const [admin, stranger] = [clientOf(url, ADMIN_TOKEN), clientOf(url)];
  return {
    url,
    admin,
    stranger,
    async signUp(name = `user-${++serial}`) {
      const { id, token } = await admin.post("/v1/users", { name });
      return { ...clientOf(url, token), id, name };
    },
    async arena(settings = {}, game = "catch-the-cat") {
      const slug = `arena-${++serial}`;
      await admin.post("/v1/arenas", {
        slug,
        game,
        settings: { gamesPerMatch: 2, seed: "test", ...settings },
      });
      return arenaOf(url, slug);
    },
  };
}

export function arenaOf(url, slug) {
  const admin = clientOf(url, ADMIN_TOKEN);
  const path = `/v1/arenas/${slug}`;
  const board = (role, query = "") => admin.get(`${path}/leaderboards/${role}${query}`);
  return {
    slug,
    path,
    board,
    submit: async (bot, user = admin) => (await user.post(`${path}/bots`, bot)).id,
    settled: () => expect.poll(async () => (await admin.get(path)).settled).toBe(true),
    scores: async (role) => (await board(role)).items.map(({ name, score }) => [name, score]),
    matches: async (query = "") => (await admin.get(`${path}/matches${query}`)).items,
    /** Both leaderboards, without what depends on ids and on the order of events. */
    async results() {
      const items = [...(await board("cat")).items, ...(await board("catcher")).items];
      return items.map(({ botId: _id, previousRank: _rank, ...item }) => item);
    },
  };
}
