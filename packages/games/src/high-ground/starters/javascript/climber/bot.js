const STEPS = { stay: [0, 0], north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

// Goes to the highest cell within a step. It gets stuck on flat ground and small hills, and minds nobody.
export function takeTurn({ me, heights }) {
  const heightAfter = (move) => heights[me.y + STEPS[move][1]]?.[me.x + STEPS[move][0]] ?? 0;
  return Object.keys(STEPS).reduce((best, move) => (heightAfter(move) > heightAfter(best) ? move : best));
}
