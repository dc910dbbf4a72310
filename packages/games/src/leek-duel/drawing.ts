import type { Draw, Shape } from "../drawing.ts";
import { centreOf, drawFloor, drawObstacles, HEIGHT, WIDTH } from "./board.ts";
import { captionOf } from "./caption.ts";
import { partsOf } from "./replay.ts";
import { type Scene, scenesOf } from "./scenes.ts";
import { drawLeek, drawLifeChange, drawPanel, drawTracks, drawUse } from "./shapes.ts";
import { makeChart } from "./text.ts";

export const draw: Draw = (replay, names) => {
  const { obstacles, starts } = partsOf(replay).setup;
  const scenes = scenesOf(replay);
  const labelOf = (seat: number): string => names[seat] ?? `Leek ${seat}`;
  const labels = starts.map((_, seat) => labelOf(seat));
  const [floor, blocks] = [drawFloor(), drawObstacles(obstacles)];
  return {
    width: WIDTH,
    height: HEIGHT,
    standing: { name: "life", at: (move) => (scenes[move] as Scene).leeks.map(({ life }) => life) },
    locate: ([cell = Number.NaN]) => centreOf(cell),
    cellSize: 13,
    frame(move) {
      const scene = scenes[move] as Scene;
      const { leeks, steps, round } = scene;
      const latest = steps.at(-1);
      // Ids grow down the screen, so the nearer leek is drawn last.
      const backToFront = [...leeks.entries()].sort(([, a], [, b]) => a.cell - b.cell);
      const shapes: Shape[] = [
        ...floor,
        ...steps.flatMap(drawTracks),
        ...blocks,
        ...leeks.flatMap((leek, seat) => drawPanel(leek, seat, labelOf(seat))),
        { kind: "text", x: WIDTH / 2, y: 44, size: 8, text: `Round ${round}` },
        ...backToFront.flatMap(([seat, leek]) =>
          drawLeek(leek, seat, labelOf(seat)).map((shape, part) => ({
            ...shape,
            key: `leek ${seat} ${part}`,
          })),
        ),
        ...steps.flatMap((step) => drawUse(step, step === latest)),
        ...leeks.flatMap((leek, seat) => drawLifeChange(leek, latest?.lifeChanges[seat] ?? 0)),
      ];
      return { shapes, caption: captionOf(scene, labels) };
    },
    text: (move) => makeChart(scenes[move] as Scene, obstacles, labels),
  };
};
