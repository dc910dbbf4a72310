// A bot draws its thinking by writing marks to its log, a line each. docs/bots.md describes them. This runs in the browser.
import type { Colour, Film, Point, Shape } from "./drawing.ts";

const MARK = /^@(value|line|label) +(\S+) *(.*)$/gm;
const MOST_MARKS = 2000;
const LABEL_CHARS = 40;

export const withoutMarks = (log: string): string => log.replace(/^@(value|line|label|legend) .*\n?/gm, "");

/** What a bot has said that its marks mean. */
export const legendOf = (log: string): string | undefined => /^@legend +(.{1,200})/m.exec(log)?.[1];

/** The shapes for the marks in one turn's part of a log. A mark that makes no sense is left out. */
export function drawMarks(
  log: string,
  film: Film,
  locate: (cell: number[]) => Point | undefined,
  colour: Colour,
): Shape[] {
  const unit = film.cellSize ?? film.width / 30;
  const pointOf = (text: string): Point[] => {
    const cell = text.split(",").map((part) => (part === "" ? Number.NaN : Number(part)));
    const point = cell.every(Number.isFinite) ? locate(cell) : undefined;
    return point && Number.isFinite(point.x + point.y) ? [point] : [];
  };
  const marks = [...log.matchAll(MARK).take(MOST_MARKS)].map(([, kind, cell = "", rest = ""]) => ({
    kind,
    cell,
    rest: rest.trim(),
  }));

  const values = marks.flatMap(({ kind, cell, rest }) =>
    kind === "value" && rest !== "" && Number.isFinite(Number(rest))
      ? pointOf(cell).map((point) => ({ ...point, cell, value: Number(rest) }))
      : [],
  );
  const [low, high] = [
    Math.min(...values.map(({ value }) => value)),
    Math.max(...values.map(({ value }) => value)),
  ];
  const heat = values.flatMap(({ x, y, cell, value }): Shape[] => {
    const [title, text] = [`${cell}: ${value}`, `${Number(value.toPrecision(3))}`];
    const opacity = 0.15 + 0.55 * (high === low ? 0.5 : (value - low) / (high - low));
    return [
      { kind: "circle", x, y, radius: 0.45 * unit, fill: "danger", opacity, title },
      { kind: "text", x, y, size: 0.36 * unit, text, title },
    ];
  });
  const others = marks.flatMap(({ kind, cell, rest }): Shape[] => {
    if (kind === "label")
      return pointOf(cell).map(({ x, y }) => ({
        kind: "text",
        x,
        y: y - 0.6 * unit,
        size: 0.5 * unit,
        text: rest.slice(0, LABEL_CHARS),
      }));
    const points = kind === "line" ? [cell, ...rest.split(/ +/)].flatMap(pointOf) : [];
    const d = `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
    return points.length > 1 ? [{ kind: "path", d, stroke: colour, strokeWidth: 0.14 * unit }] : [];
  });
  return [...heat, ...others];
}
