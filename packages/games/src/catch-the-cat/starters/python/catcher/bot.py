# A catcher that blocks the cat's neighbour with the most empty cells around it.


def take_turn(field):
    """Called once a move. Returns an empty cell (i, j), which may wrap. What you print goes to your log."""
    i, j = field.find_cat()
    neighbours = [(i + di, j + dj) for di, dj in field.STEPS]

    def room_around(cell):
        return sum(field.read(cell[0] + di, cell[1] + dj) == field.EMPTY for di, dj in field.STEPS)

    return max(filter(field.is_valid_position, neighbours), key=room_around)
