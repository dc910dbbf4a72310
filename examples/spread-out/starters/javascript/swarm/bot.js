// Each copy has a `room` of its own, and its own stream of chance.
let room;

export function takeTurn({ rooms, copies, crowd }) {
  const surplus = crowd - copies / rooms;
  if (crowd === null || Math.random() < surplus / crowd) room = Math.floor(Math.random() * rooms);
  return room;
}
