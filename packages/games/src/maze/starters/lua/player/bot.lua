-- Grows a maze, and follows the wall on its right to the treasure.
local CLOCKWISE = { [0] = North, East, South, West }
local heading = 0

for _ = 1, 10 do
  plant(Entities.Bush)
  use_item(Items.Weird_Substance, get_world_size() * 2 ^ (num_unlocked(Unlocks.Mazes) - 1))
  while get_entity_type() ~= Entities.Treasure do
    heading = (heading + 1) % 4
    while not move(CLOCKWISE[heading]) do
      heading = (heading - 1) % 4
    end
  end
  harvest()
  quick_print(num_items(Items.Gold), "gold after", get_tick_count(), "ticks")
end
