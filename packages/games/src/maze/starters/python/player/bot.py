# Grows a maze, and follows the wall on its right to the treasure.
CLOCKWISE = [North, East, South, West]
heading = 0

for _ in range(10):
    plant(Entities.Bush)
    use_item(Items.Weird_Substance, get_world_size() * 2 ** (num_unlocked(Unlocks.Mazes) - 1))
    while get_entity_type() != Entities.Treasure:
        heading = (heading + 1) % 4
        while not move(CLOCKWISE[heading]):
            heading = (heading - 1) % 4
    harvest()
    quick_print(num_items(Items.Gold), "gold after", get_tick_count(), "ticks")
