STEPS = {"stay": (0, 0), "north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


def take_turn(view):
    """Goes to the highest cell within a step. It gets stuck on flat ground and small hills, and minds nobody."""
    me, heights = view["me"], view["heights"]

    def height_after(move):
        x, y = me["x"] + STEPS[move][0], me["y"] + STEPS[move][1]
        return heights[y][x] if 0 <= x < len(heights) and 0 <= y < len(heights) else 0

    return max(STEPS, key=height_after)
