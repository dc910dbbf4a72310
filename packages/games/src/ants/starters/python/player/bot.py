# Each ant steps towards the nearest food or enemy hill in sight, or wanders if there is none.
import random

STEPS = {"n": (-1, 0), "e": (0, 1), "s": (1, 0), "w": (0, -1)}

water = set()  # It is sent only once, so remember it.


def take_turn(view):
    """Called once a turn. Returns a list of orders. What you print goes to your log."""
    rows, cols = view["settings"]["rows"], view["settings"]["cols"]
    water.update((row, col) for row, col in view["water"])
    mine = [(row, col) for row, col, owner in view["ants"] if owner == 0]
    food = [(row, col) for row, col in view["food"]]
    goals = food + [(row, col) for row, col, owner in view["hills"] if owner != 0]
    taken = set(mine + food)  # Food blocks a step, and two ants on one square both die.

    def distance(a, b):
        down, across = abs(a[0] - b[0]), abs(a[1] - b[1])
        return min(down, rows - down) + min(across, cols - across)

    def cost(place):
        # A little chance gets an ant round most corners.
        return min((distance(place, goal) for goal in goals), default=0) + 3 * random.random()

    orders = []
    for row, col in mine:
        exits = {((row + down) % rows, (col + across) % cols): name for name, (down, across) in STEPS.items()}
        free = [place for place in exits if place not in water and place not in taken]
        if free:
            best = min(free, key=cost)
            taken.add(best)
            orders.append([row, col, exits[best]])
    return orders
