import type { Film, Frame, Shape } from "@hilltop/games/drawing";
import { paintOf } from "./colours.ts";

export function Scene({ film, frame }: { film: Film; frame: Frame }) {
  return (
    <svg className="scene" viewBox={`0 0 ${film.width} ${film.height}`} role="img" aria-label={frame.caption}>
      {[...frame.shapes.entries()].map(([index, shape]) => (
        <Drawn key={index} shape={shape} />
      ))}
    </svg>
  );
}

function Drawn({ shape }: { shape: Shape }) {
  const { fill, stroke, strokeWidth, opacity, title } = shape;
  const paint = { fill: paintOf(fill), stroke: paintOf(stroke), strokeWidth, opacity };
  const tip = title && <title>{title}</title>;
  switch (shape.kind) {
    case "circle":
      return (
        <circle cx={shape.x} cy={shape.y} r={shape.radius} {...paint}>
          {tip}
        </circle>
      );
    case "rect":
      return (
        <rect x={shape.x} y={shape.y} width={shape.width} height={shape.height} {...paint}>
          {tip}
        </rect>
      );
    case "path":
      return (
        <path d={shape.d} {...paint}>
          {tip}
        </path>
      );
    case "text":
      return (
        <text x={shape.x} y={shape.y} fontSize={shape.size} {...paint} fill={paintOf(fill ?? "ink")}>
          {shape.text}
        </text>
      );
  }
}
