import type { Api } from "../kit/api.ts";
import { growMaze, turn } from "./farming.ts";

export function takeTurn(api: Api): void {
  let heading = api.North;
  while (growMaze(api)) {
    while (api.get_entity_type() !== api.Entities.Treasure) {
      heading = turn(heading, 1);
      while (!api.move(heading)) heading = turn(heading, 3);
    }
    api.harvest();
  }
}
