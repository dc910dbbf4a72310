// The bots that the benchmarks play.

export const RANDOM_JS = {
  cat: `function takeTurn(field) {
    const free = field.STEPS.filter((step) => field.isValidMove(step));
    return free[Math.floor(Math.random() * free.length)];
  }`,
  catcher: `function takeTurn(field) {
    for (;;) {
      const cell = [Math.floor(11 * Math.random()), Math.floor(11 * Math.random())];
      if (field.isValidPosition(cell)) return cell;
    }
  }`,
};

/** These use no chance, so a match between them is played once. */
export const STEADY_JS = {
  cat: "const takeTurn = (field) => field.STEPS.find((step) => field.isValidMove(step));",
  catcher: `function takeTurn(field) {
    const cell = field.field.flat().indexOf(field.EMPTY);
    return [Math.floor(cell / 11), cell % 11];
  }`,
};

export const RANDOM_PYTHON = {
  cat: `import random
def take_turn(field):
    return random.choice([step for step in field.STEPS if field.is_valid_move(step)])`,
  catcher: `import random
def take_turn(field):
    while True:
        cell = (random.randrange(11), random.randrange(11))
        if field.is_valid_position(cell):
            return cell`,
};

/** Takes the step after which a thousand random games last longest. */
export const SEARCHING_CAT = `
const STEPS = [[-1, 1], [0, 1], [-1, 0], [1, 0], [0, -1], [1, -1]];
const AROUND = Array.from({ length: 121 }, (_, cell) =>
  STEPS.map(([di, dj]) => 11 * ((Math.floor(cell / 11) + di + 11) % 11) + ((cell + dj + 11) % 11)));

function playOut(cells, cat) {
  for (let moves = 0; moves < 40; moves++) {
    cells[AROUND[cat][Math.floor(6 * Math.random())]] = 1;
    const free = AROUND[cat].filter((cell) => cells[cell] !== 1);
    if (free.length === 0) return moves;
    cat = free[Math.floor(free.length * Math.random())];
  }
  return 40;
}

function takeTurn(field) {
  const [cells, [i, j]] = [field.field.flat(), field.findCat()];
  const values = AROUND[11 * i + j].map((cell) => {
    let value = -1;
    for (let game = 0; game < 1000 && cells[cell] === 0; game++) value += 1 + playOut(cells.slice(), cell);
    return value;
  });
  return STEPS[values.indexOf(Math.max(...values))];
}`;
