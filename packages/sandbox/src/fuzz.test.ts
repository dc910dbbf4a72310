import { expect, test } from "vitest";
import { fuzz, mutatedText } from "../../../test/support/fuzz.ts";
import { ANSWER_CHARS, MESSAGE_CHARS } from "./limits.ts";
import { parseMessage } from "./parse-message.ts";

const fault = { kind: "error", message: "It broke.", file: "bot.js", line: 3, stack: "at takeTurn\nat main" };
const LINES = [
  "=1250 [1,0]",
  ...[
    { type: "ready", isUnconfined: false },
    { type: "log", text: "hello\n" },
    { type: "answer", answer: "[1,0]", cpuMs: 1.25 },
    { type: "fault", fault, cpuMs: 12 },
  ].map((message) => JSON.stringify(message)),
];

test("whatever a runner says is null, or a message that is safe to count and to store", async () => {
  const outcomes = await fuzz(mutatedText(LINES, ["=", '"type"', "\\n"]), 5000, (line) => {
    const message = parseMessage(line);
    if (message === null) return "refused";
    if ("cpuMs" in message) expect(message.cpuMs).toSatisfy((ms) => ms >= 0 && ms < Number.POSITIVE_INFINITY);
    if (message.type === "answer") expect(message.answer.length).toBeLessThanOrEqual(ANSWER_CHARS);
    if (message.type === "fault") {
      const { message: text, file = "", stack = "" } = message.fault;
      expect(text.length).toBeLessThanOrEqual(MESSAGE_CHARS);
      expect(text + file).not.toMatch(/\p{Cc}/u);
      expect([text, file, stack].join()).not.toMatch(/[\0\p{Cs}]/u);
    }
    return message.type;
  });
  expect(outcomes).toEqual(expect.arrayContaining(["answer", "fault", "log", "ready", "refused"]));
});
