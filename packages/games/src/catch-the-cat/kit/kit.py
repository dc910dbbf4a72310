"""Catch the Cat for Python bots. A pair is a cell (i, j) or a step (di, dj), as a tuple or a list."""

SIZE = 11
EMPTY, CAT, BUCKET = 0, -1, 1
STEPS = ((-1, 1), (0, 1), (-1, 0), (1, 0), (0, -1), (1, -1))
CONTENTS = bytes.maketrans(b".C#", bytes(content % 256 for content in (EMPTY, CAT, BUCKET)))


class Field:
    """A bot's own copy of the board. It wraps on both axes, and the bot may change it."""

    SIZE, EMPTY, CAT, BUCKET = SIZE, EMPTY, CAT, BUCKET

    def __init__(self, cells):
        #: The cells, as field[i][j].
        self.field = cells
        #: The cat's six steps, in a list that the bot may shuffle.
        self.STEPS = list(STEPS)

    def __getitem__(self, i):
        """field[i] is short for field.field[i]."""
        return self.field[i]

    def __len__(self):
        return SIZE

    def read(self, i, j):
        """What is on a cell: EMPTY, CAT or BUCKET. Any integers wrap."""
        return self.field[i % SIZE][j % SIZE]

    def find_cat(self):
        """The cat's cell, with both coordinates in 0..10."""
        for i, column in enumerate(self.field):
            if CAT in column:
                return i, column.index(CAT)
        raise ValueError("There is no cat on this field.")

    def is_valid_move(self, step):
        """Whether the cat may answer this step."""
        if not is_pair(step) or tuple(step) not in STEPS:
            return False
        i, j = self.find_cat()
        return self.read(i + int(step[0]), j + int(step[1])) == EMPTY

    def is_valid_position(self, cell):
        """Whether the catcher may answer this cell."""
        return is_pair(cell) and self.read(int(cell[0]), int(cell[1])) == EMPTY

    def place_bucket(self, cell):
        """Puts a bucket on this copy, unchecked."""
        i, j = cell
        self.field[i % SIZE][j % SIZE] = BUCKET

    def execute_move(self, step):
        """Moves the cat on this copy, unchecked."""
        (i, j), (di, dj) = self.find_cat(), step
        self.field[i][j] = EMPTY
        self.field[(i + di) % SIZE][(j + dj) % SIZE] = CAT

    def is_finished(self):
        """Whether all six of the cat's neighbours are buckets."""
        i, j = self.find_cat()
        return all(self.read(i + di, j + dj) == BUCKET for di, dj in STEPS)

    def clone(self):
        return Field([column[:] for column in self.field])


def is_pair(value):
    is_sequence = isinstance(value, (tuple, list)) or getattr(value, "ndim", 0) == 1
    return is_sequence and len(value) == 2 and is_whole(value[0]) and is_whole(value[1])


def is_whole(value):
    """NumPy's integers are no `int`s, but like those they have `__index__`."""
    is_number = isinstance(value, (int, float)) or hasattr(value, "__index__")
    return type(value) is not bool and is_number and value % 1 == 0


def wrap_view(view):
    # This reads the cells as a table of signed bytes, with no loop in Python. It runs before every move.
    return Field(memoryview(view.encode().translate(CONTENTS)).cast("b", (SIZE, SIZE)).tolist())
