import type { Api, Direction } from "../../../kit/api.ts";

/** Grows a maze, and follows the wall on its right to the treasure. */
export function takeTurn({ Entities, Items, Unlocks, ...drone }: Api): void {
  const right: Record<Direction, Direction> = { North: "East", East: "South", South: "West", West: "North" };
  const amount = drone.get_world_size() * 2 ** (drone.num_unlocked(Unlocks.Mazes) - 1);
  let heading: Direction = "North";

  for (let maze = 0; maze < 10; maze++) {
    drone.plant(Entities.Bush);
    drone.use_item(Items.Weird_Substance, amount);
    while (drone.get_entity_type() !== Entities.Treasure) {
      heading = right[heading];
      while (!drone.move(heading)) heading = right[right[right[heading]]];
    }
    drone.harvest();
  }
}
