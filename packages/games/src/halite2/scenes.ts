// Plays a replay once, and keeps what a drawing shows of each turn.
import type { Replay } from "../types.ts";
import type { View } from "./kit/view.ts";
import { openingOf, outcomeOf, partsOf, playMove } from "./replay.ts";
import { isOver } from "./turn.ts";
import { sharedView } from "./view.ts";
import type { Point, Ship, World } from "./world.ts";

export interface Scene extends Pick<View, "ships" | "planets"> {
  /** By ship id: where each one that moved on this turn came from. */
  origins: Map<number, Point>;
  shots: { owner: number; from: Point; to: Point }[];
  /** A planet's has its radius. */
  wrecks: (Point & { radius?: number })[];
  /** The players that went out on this turn. */
  exits: { player: number; wasEjected: boolean }[];
  /** In the last scene. */
  winner: number | undefined;
}

type Happenings = Pick<Scene, "origins" | "shots" | "wrecks">;

export function scenesOf(replay: Replay): Scene[] {
  const { setup, moves } = partsOf(replay);
  const world = openingOf(setup);
  const sceneOf = (events: Happenings, isEjected: (player: number) => boolean): Scene => ({
    ...sharedView(world),
    ...events,
    exits: world.players.flatMap(({ outAt }, player) =>
      outAt === world.turn ? [{ player, wasEjected: isEjected(player) }] : [],
    ),
    winner: isOver(world) ? outcomeOf(world, setup).ranks.indexOf(1) : undefined,
  });
  const scenes = [sceneOf({ origins: new Map(), shots: [], wrecks: [] }, () => true)];
  for (const move of moves) {
    const events = watch(world, () => playMove(world, move));
    scenes.push(sceneOf(events, (player) => move[player] === null));
  }
  return scenes;
}

function watch(world: World, play: () => void): Happenings {
  const duels: [Ship, Ship][] = [];
  const wrecks = new Map<unknown, Scene["wrecks"][number]>();
  world.witness = {
    fired: (ship, target) => duels.push([ship, target]),
    destroyed(body) {
      const { x, y } = body;
      if ("radius" in body) wrecks.set(body, { x, y, radius: body.radius });
      else wrecks.set(body, { x: x + body.vx * world.time, y: y + body.vy * world.time });
    },
  };
  const starts = world.ships.map((ship) => ({ ship, x: ship.x, y: ship.y }));
  play();
  const moved = starts.filter(({ ship, x, y }) => ship.x !== x || ship.y !== y);
  const origins = new Map(moved.map(({ ship, x, y }) => [ship.id, { x, y }]));
  // A shot joins the places where the scene shows the two, which is not quite where it was fired.
  const placeOf = (ship: Ship): Point => wrecks.get(ship) ?? { x: ship.x, y: ship.y };
  const shots = duels.map(([ship, target]) => ({
    owner: ship.owner,
    from: placeOf(ship),
    to: placeOf(target),
  }));
  return { origins, shots, wrecks: [...wrecks.values()] };
}
