/** Makes a user a member of an arena, and returns them. */
export async function enrol(server, arena, user, access = "entrant", more = {}) {
  await server.admin.put(`${arena.path}/members/${user.id}`, { access, ...more });
  return user;
}

/** A time in the past, far enough for the grace after a closing to be over. */
export const longAgo = () => new Date(Date.now() - 60_000).toISOString();

/** Every route of the API, as "METHOD /path/{parameter}". */
export async function routesOf(server) {
  const { paths } = await server.stranger.get("/openapi.json");
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
}
