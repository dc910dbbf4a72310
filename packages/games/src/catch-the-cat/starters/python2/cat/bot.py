# Reads "cat 11", then a line of 121 cells for each move, and answers with a step to an empty cell.
# A cell is '.' (empty), '#' (bucket) or 'C' (cat). Whatever you write to stderr is your log.
import itertools

STEPS = [(-1, 1), (0, 1), (-1, 0), (1, 0), (0, -1), (1, -1)]

size = int(raw_input().split()[1])
for turn in itertools.count(1):
    cells = raw_input()
    row, column = divmod(cells.index("C"), size)
    for k in xrange(turn, turn + 6):
        di, dj = STEPS[k % 6]
        i, j = (row + di) % size, (column + dj) % size
        if cells[size * i + j] == ".":
            print di, dj
            break
