import { LOG_BYTES } from "../../../limits.ts";
import type { Host } from "./host.ts";
import { render } from "./render.ts";

const PRINTERS = ["log", "info", "debug", "warn", "error", "trace", "dir", "table", "group"];

/** The methods that aren't replaced here are V8's own, which do nothing. */
export function installConsole(host: Host): void {
  let hasRoom = true;
  const print = (...values: unknown[]): void => {
    if (hasRoom) hasRoom = host.log(`${values.length > 0 ? format(values).slice(0, LOG_BYTES + 1) : ""}\n`);
  };
  for (const name of PRINTERS) Reflect.set(console, name, print);
  console.assert = (holds: unknown, ...values: unknown[]): void => {
    if (!holds) print("Assertion failed", ...values);
  };
}

function format([first, ...rest]: unknown[]): string {
  const show = (value: unknown): string => (typeof value === "string" ? value : render(value, LOG_BYTES));
  const fill = (mark: string): string => (mark === "%%" ? "%" : rest.length > 0 ? show(rest.shift()) : mark);
  const start =
    typeof first === "string" && rest.length > 0 ? first.replace(/%[sdifjoO%]/g, fill) : show(first);
  return [start, ...rest.map(show)].join(" ");
}
