import type { Draw, Shape } from "../drawing.ts";
import { type Climber, PEAK, positionsOf, type Setup, STEPS, type Turn, tideAt } from "./rules.ts";

const CELL = 24;

export const draw: Draw = (replay, names) => {
  const setup = replay.setup as Setup;
  const positions = positionsOf(setup, replay.moves as Turn[]);
  const side = CELL * setup.heights.length;
  const nameOf = (seat: number): string => names[seat] ?? `Seat ${seat + 1}`;

  return {
    width: side,
    height: side,
    standing: { name: "points", at: (move) => (positions[move] ?? []).map(({ score }) => score) },
    locate: ([x = 0, y = Number.NaN]) => ({ x: CELL * (x + 0.5), y: CELL * (y + 0.5) }),
    cellSize: CELL,
    choices(seat) {
      const me = positions.at(-1)?.[seat] as Climber;
      return Object.entries({ ...STEPS, stay: [0, 0] }).map(([answer, [dx = 0, dy = 0]]) => ({
        answer,
        label: answer,
        shape: {
          kind: "rect",
          x: CELL * (me.x + dx),
          y: CELL * (me.y + dy),
          width: CELL,
          height: CELL,
          fill: `seat${seat}`,
        },
      }));
    },
    frame(move) {
      const [climbers = [], before = []] = [positions[move], positions[Math.max(0, move - 1)]];
      const tide = tideAt(move, setup.turns);
      const fallen = [...climbers.keys()].filter((seat) => climbers[seat]?.isOut && !before[seat]?.isOut);
      const shapes = [
        ...island(setup, tide, side),
        ...climbers.flatMap((climber, seat) =>
          climber.isOut && !fallen.includes(seat) ? [] : figure(climber, seat, nameOf(seat)),
        ),
      ];
      const left = climbers.filter(({ isOut }) => !isOut).length;
      const news = fallen.length > 0 ? ` Out: ${fallen.map(nameOf).join(", ")}.` : "";
      return {
        shapes,
        caption: `Turn ${move}: the tide is at ${tide}, and ${left} of ${climbers.length} are in.${news}`,
      };
    },
    text(move) {
      const tide = tideAt(move, setup.turns);
      const isTaken = (x: number, y: number) =>
        positions[move]?.some((each) => !each.isOut && each.x === x && each.y === y);
      return setup.heights
        .map((row, y) =>
          row.map((height, x) => (isTaken(x, y) ? "@" : height > tide ? height : "~")).join(" "),
        )
        .join("\n");
    },
  };
};

/** Each level is laid over those below it, so higher ground is darker. */
function island({ heights }: Setup, tide: number, side: number): Shape[] {
  const above = (level: number): string =>
    heights
      .flatMap((row, y) =>
        row.flatMap((height, x) =>
          height > level ? `M${CELL * x} ${CELL * y}h${CELL}v${CELL}h-${CELL}z` : [],
        ),
      )
      .join("");
  const levels = Array.from({ length: PEAK - tide }, (_, index) => tide + index);
  return [
    { kind: "rect", x: 0, y: 0, width: side, height: side, fill: "water" },
    { kind: "path", d: above(tide), fill: "tile" },
    ...levels.map(
      (level): Shape => ({
        kind: "path",
        d: above(level),
        fill: level === PEAK - 1 ? "gold" : "wall",
        opacity: level === PEAK - 1 ? 0.6 : 0.1,
      }),
    ),
  ];
}

function figure({ x, y, score, isOut, lastMove }: Climber, seat: number, name: string): Shape[] {
  const centre = { x: CELL * (x + 0.5), y: CELL * (y + 0.5) };
  const outline = isOut ? "danger" : lastMove === "brace" ? "ink" : "tile";
  const title = `${name}: ${score}`;
  return [
    {
      kind: "circle",
      ...centre,
      key: `climber ${seat}`,
      radius: 0.42 * CELL,
      fill: `seat${seat}`,
      stroke: outline,
      strokeWidth: outline === "tile" ? 1 : 3,
      opacity: isOut ? 0.5 : 1,
      title,
    },
    {
      kind: "text",
      ...centre,
      key: `number ${seat}`,
      size: 0.45 * CELL,
      text: `${seat + 1}`,
      fill: "ground",
    },
  ];
}
