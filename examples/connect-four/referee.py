"""Referees one game. A bot sees seven columns from the bottom up, with 1 for its own discs and -1 for the other's."""

import json

COLUMNS, ROWS = 7, 6


def send(**message):
    print(json.dumps(message), flush=True)


def has_four(columns, seat):
    own = {(x, y) for x, column in enumerate(columns) for y, disc in enumerate(column) if disc == seat}
    lines = [(1, 0), (0, 1), (1, 1), (1, -1)]
    return any(all((x + step * dx, y + step * dy) in own for step in range(4)) for x, y in own for dx, dy in lines)


def play():
    """Returns the winner's seat, or None for a draw, and the reason. In that, {0} stands for the bot in seat 0."""
    columns = [[] for _ in range(COLUMNS)]
    for move in range(COLUMNS * ROWS):
        seat = move % 2
        view = {"columns": [[1 if disc == seat else -1 for disc in column] for column in columns], "rows": ROWS}
        send(type="ask", questions=[{"seat": seat, "view": view}])
        [reply] = json.loads(input())["answers"]
        if "fault" in reply:
            return 1 - seat, "{%d} forfeits by a fault." % seat
        x = reply["answer"]
        if type(x) is not int or not 0 <= x < COLUMNS or len(columns[x]) == ROWS:
            send(type="refuse", seat=seat, reason=f"Returned {json.dumps(x)}: expected a column from 0 to 6 that has room")
            return 1 - seat, "{%d} forfeits by a fault." % seat
        columns[x].append(seat)
        send(type="move", move=x)
        if has_four(columns, seat):
            return seat, "{%d} has four in a line." % seat
    return None, "The board is full."


start = json.loads(input())
winner, reason = play()
send(type="end", reason=reason, scores=[0.5 if winner is None else int(seat["index"] == winner) for seat in start["seats"]])
