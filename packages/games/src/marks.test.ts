import { expect, test } from "vitest";
import { drawMarks, withoutMarks } from "./marks.ts";

const draw = (log) =>
  drawMarks(log, { cellSize: 10 }, ([x, y]) => (x < 5 ? { x: 10 * x, y: 10 * y } : undefined), "seat0");

test("values, lines and labels become shapes, and leave the log", () => {
  const log = "thinking\n@value 1,2 0.12345\n@value 2,2 9\n@line 0,0 1,1 2,1\n@label 3,3 my <b>goal\ndone\n";
  expect(draw(log)).toMatchObject([
    { x: 10, y: 20, opacity: 0.15 },
    { text: "0.123" },
    { x: 20, opacity: expect.closeTo(0.7) },
    { text: "9" },
    { d: "M0 0L10 10L20 10" },
    { text: "my <b>goal" },
  ]);
  expect(withoutMarks(log)).toBe("thinking\ndone\n");
});

test.each([
  "@value 1,2",
  "@value 1,x 3",
  "@value 1 3",
  "@value 9,9 3",
  "@value 1,2 Infinity",
  "@line 1,1",
  "@circle 1,1 2",
  " @label 1,1 a",
])("%j draws nothing", (log) => expect(draw(log)).toEqual([]));
