// Each ant steps towards the nearest food or enemy hill in sight, or wanders if there is none.
const STEPS = { n: [-1, 0], e: [0, 1], s: [1, 0], w: [0, -1] };

// Water is sent only once, so remember it.
const water = new Set();

/**
 * Called once a turn. Answer with a list of orders. What you print goes to your log.
 * @param {import("../../../kit/view.ts").View} view what your ants see
 */
export function takeTurn(view) {
  const { rows, cols } = view.settings;
  const key = ([row, col]) => row * cols + col;
  const gap = (a, b, size) => Math.min(Math.abs(a - b), size - Math.abs(a - b));
  const distance = (a, b) => gap(a[0], b[0], rows) + gap(a[1], b[1], cols);

  for (const place of view.water) water.add(key(place));
  const mine = view.ants.filter(([, , owner]) => owner === 0);
  const goals = [...view.food, ...view.hills.filter(([, , owner]) => owner !== 0)];
  // Food blocks a step, and two ants on one square both die.
  const taken = new Set([...mine, ...view.food].map(key));

  const orders = [];
  for (const [row, col] of mine) {
    let best;
    for (const [direction, [down, across]] of Object.entries(STEPS)) {
      const to = [(row + down + rows) % rows, (col + across + cols) % cols];
      if (water.has(key(to)) || taken.has(key(to))) continue;
      // A little chance gets an ant round most corners.
      const cost = Math.min(rows + cols, ...goals.map((goal) => distance(to, goal))) + 3 * Math.random();
      if (!best || cost < best.cost) best = { cost, direction, to };
    }
    if (!best) continue;
    taken.add(key(best.to));
    orders.push([row, col, best.direction]);
  }
  return orders;
}
