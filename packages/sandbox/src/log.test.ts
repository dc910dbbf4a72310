import { expect, test } from "vitest";
import { Log } from "./log.ts";

test.each([0, 1, 2, 3])("cuts between characters, after %i bytes of padding", (padding) => {
  const log = new Log();
  log.append("x".repeat(padding) + "😀".repeat(5000));
  log.append("late");
  expect(log.text).toMatch(/^x*😀+\n\[log cut at 16 KB\]\n$/u);
  expect(16_384 - Buffer.byteLength(log.text)).toBeOneOf([0, 1, 2, 3]);
});
