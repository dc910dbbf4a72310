import { Refusal } from "@hilltop/contract";
import type { GameOutline, Role } from "@hilltop/games";

/** Any letter case will do, and a game with one role needs none named. */
export function findRole(game: GameOutline, text: string | undefined, status = 400): Role {
  const [only, second] = game.roles;
  const role = text === undefined && !second ? only : game.roles.find(({ id }) => id === text?.toLowerCase());
  if (role) return role;
  const cause = text === undefined ? "a role is required" : `"${text}" is not a role`;
  throw new Refusal(
    status,
    `role: ${cause}; ${game.title} has ${game.roles.map(({ id }) => id).join(" and ")}.`,
    "role",
  );
}
