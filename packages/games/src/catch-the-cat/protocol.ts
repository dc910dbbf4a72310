import type { Protocol } from "../types.ts";
import type { View } from "./referee.ts";
import { SIZE } from "./rules.ts";

const TWO_INTEGERS = /^\s*([+-]?\d+)\s+([+-]?\d+)\s*$/;

export const protocol: Protocol<View> = {
  write: (cells, { role, turn }) => (turn === 0 ? `${role} ${SIZE}\n${cells}\n` : `${cells}\n`),
  read: (text) => TWO_INTEGERS.exec(text)?.slice(1).map(Number) ?? text,
};
