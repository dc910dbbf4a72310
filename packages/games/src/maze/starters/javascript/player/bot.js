// Grows a maze, and follows the wall on its right to the treasure.
const CLOCKWISE = [North, East, South, West];
let heading = 0;

for (let maze = 0; maze < 10; maze++) {
  plant(Entities.Bush);
  use_item(Items.Weird_Substance, get_world_size() * 2 ** (num_unlocked(Unlocks.Mazes) - 1));
  while (get_entity_type() !== Entities.Treasure) {
    heading = (heading + 1) % 4;
    while (!move(CLOCKWISE[heading])) heading = (heading + 3) % 4;
  }
  harvest();
  quick_print(num_items(Items.Gold), "gold after", get_tick_count(), "ticks");
}
