# A cat that steps to the neighbour with the most empty cells around it.


def take_turn(field):
    """Called once a move. Returns one of field.STEPS. What you print goes to your log."""
    i, j = field.find_cat()

    def room_after(step):
        return sum(field.read(i + step[0] + di, j + step[1] + dj) == field.EMPTY for di, dj in field.STEPS)

    return max(filter(field.is_valid_move, field.STEPS), key=room_after)
