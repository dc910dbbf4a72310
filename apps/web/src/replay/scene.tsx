import type { Film, Frame, Point, Shape } from "@hilltop/games/drawing";
import { type CSSProperties, memo, useRef } from "react";
import { paintOf } from "./colours.ts";
import { IconButton } from "./controls.tsx";
import { useZoom } from "./zoom.ts";

/** However small the drawing is on the screen, its text is at least this high. */
const LEAST_TEXT_PIXELS = 10;
const ZOOM_STEP = 1.6;

interface Props {
  film: Film;
  frame: Frame;
  /** How long a shape with a key takes to reach its new place. */
  glideMs: number;
  /** Drawn under the pieces, so that it can't hide them. */
  marks?: Shape[] | undefined;
  overlay?: Shape[] | undefined;
  choices?: { shape: Shape; label: string; choose(): void }[] | undefined;
  hasZoom?: boolean;
}

export function Scene({
  film,
  frame,
  glideMs,
  marks = [],
  overlay = [],
  choices = [],
  hasZoom = true,
}: Props) {
  const svg = useRef<SVGSVGElement>(null);
  const { zoom, zoomBy, pixelsPerUnit, viewBox, onPointerMove } = useZoom(film, svg);
  const leastText = LEAST_TEXT_PIXELS / (pixelsPerUnit || Number.POSITIVE_INFINITY);
  const keyed = frame.shapes.findIndex(({ key }) => key !== undefined);
  const firstPiece = keyed < 0 ? frame.shapes.length : keyed;
  return (
    <div className="screen">
      <svg
        ref={svg}
        className={zoom > 1 ? "scene zoomed" : "scene"}
        style={{ "--glide": `${glideMs}ms` } as CSSProperties}
        viewBox={viewBox}
        role={choices.length > 0 ? "group" : "img"}
        aria-label={frame.caption}
        onPointerMove={onPointerMove}
      >
        {drawAll(frame.shapes.slice(0, firstPiece), leastText)}
        {/* Marks may be too dense to grow. They are read by zooming in. */}
        <g className="overlay">{drawAll(marks, 0)}</g>
        {drawAll(frame.shapes.slice(firstPiece), leastText)}
        <g className="overlay">{drawAll(overlay, 0)}</g>
        {choices.map(({ shape, label, choose }) => (
          // biome-ignore lint/a11y/useSemanticElements: SVG has no button
          <g
            key={label}
            className="choice"
            role="button"
            tabIndex={0}
            aria-label={label}
            onClick={choose}
            onKeyDown={({ key }) => key === "Enter" && choose()}
          >
            <Drawn shape={{ ...shape, title: label }} leastText={0} />
          </g>
        ))}
      </svg>
      {hasZoom && (
        <div className="zoom">
          <IconButton name="Zoom in" onClick={() => zoomBy(ZOOM_STEP)} />
          {zoom > 1 && <IconButton name="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)} />}
        </div>
      )}
    </div>
  );
}

function drawAll(shapes: readonly Shape[], leastText: number) {
  return [...shapes.entries()].map(([index, shape]) => {
    const anchor = shape.key !== undefined && anchorOf(shape);
    if (!anchor) return <Drawn key={index} shape={shape} leastText={leastText} />;
    // The inner group takes the shape back to the origin at once, and the outer one glides from its old place to its new.
    return (
      <g key={`moving ${shape.key}`} className="glides" style={{ translate: `${anchor.x}px ${anchor.y}px` }}>
        <g transform={`translate(${-anchor.x} ${-anchor.y})`}>
          <Drawn shape={shape} leastText={leastText} />
        </g>
      </g>
    );
  });
}

function anchorOf(shape: Shape): Point | undefined {
  if (shape.kind !== "path") return shape;
  const [x, y] = /^M *([^ ,]+)[ ,]+([-\d.e]+)/.exec(shape.d)?.slice(1).map(Number) ?? [];
  return x !== undefined && y !== undefined && Number.isFinite(x + y) ? { x, y } : undefined;
}

const Drawn = memo(({ shape, leastText }: { shape: Shape; leastText: number }) => {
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
        <text
          x={shape.x}
          y={shape.y}
          fontSize={Math.max(shape.size, leastText)}
          {...paint}
          fill={paintOf(fill ?? "ink")}
        >
          {shape.text}
        </text>
      );
  }
});
