import { expect, test } from "vitest";
import { parseCommands } from "./commands.ts";
import { isOver, playTurn } from "./turn.ts";
import { startingWorld } from "./world.ts";

/** Ships are `[owner, x]`, on the line through a planet of radius 3 at x = 50. The lines are turn 1's. */
function played(fleet, lines, turns = 1) {
  const ships = fleet.map(([owner, x]) => ({ owner, x, y: 50 }));
  const planets = [50, 90].map((y) => ({ x: 50, y, radius: 3 }));
  const world = startingWorld({ width: 100, height: 100, players: 2, planets, ships });
  playTurn(world, lines.map(parseCommands));
  while (world.turn < turns) playTurn(world, []);
  return world;
}

// biome-ignore format: a case a line
test.each([
  ["enemies in range trade shots", [[0, 10], [1, 16]], [], [191, 191]],
  ["a shot is split among targets that come together", [[0, 10], [1, 5], [1, 15]], [], [127, 223, 223]],
  ["a shot goes to whoever comes first", [[0, 10], [1, 5], [1, 18]], ["", "t 2 2 180"], [127, 191, 255]],
  ["friends that collide both die", [[0, 10], [0, 15], [1, 90]], ["t 0 7 0"], [255]],
  ["a ship that leaves the map dies", [[0, 3], [1, 90]], ["t 0 7 180"], [255]],
  ["a command for another's ship is ignored", [[0, 3], [1, 90]], ["", "t 0 7 180"], [255, 255]],
  ["two who dock together fight at any distance", [[0, 43], [1, 57]], ["d 0 0", "d 1 0"], [191, 191]],
  ["three rams blow a planet up, and the blast reaches a bystander", [[0, 46], [0, 44.5], [0, 43], [1, 57.5]], ["t 0 7 0t 1 7 0t 2 7 0"], [128]],
])("%s", (_name, fleet, lines, healths) => {
  expect(played(fleet, lines).ships.map(({ health }) => health)).toEqual(healths);
});

test("a ship docks in five turns, and builds another in twelve", () => {
  const after = (turns) =>
    played(
      [
        [0, 43],
        [1, 90],
      ],
      ["d 0 0"],
      turns,
    );
  expect([5, 6].map((turns) => after(turns).ships[0].status)).toEqual([1, 2]);
  expect([16, 17].map((turns) => after(turns).players[0].produced)).toEqual([0, 1]);
});

test("a player without ships is out, and the game is over", () => {
  const world = played(
    [
      [0, 3],
      [1, 90],
    ],
    ["t 0 7 180"],
  );
  expect([world.players.map(({ outAt }) => outAt), isOver(world)]).toEqual([[1, null], true]);
});

test("commands need no separator, and a negative angle wraps at 16 bits", () => {
  expect(parseCommands("t 0 3 -1d 1 2u 3\r")).toEqual([
    { kind: "thrust", ship: 0, thrust: 3, angle: 65535 },
    { kind: "dock", ship: 1, planet: 2 },
    { kind: "undock", ship: 3 },
  ]);
});

test.each([
  ["t 0 1.5 0", '"." has no place'],
  ["t 0 8 0", "not from 0 to 7"],
  ["u 3 u 3", "ship 3 has two commands"],
  ["d 1", '"d 1" is not'],
])("%j ejects the bot", (line, reason) => {
  expect(parseCommands(line).refusal).toContain(reason);
});
