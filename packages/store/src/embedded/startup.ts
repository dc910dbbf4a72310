import { escapeLiteral } from "pg";
import { FROM_SERVER, makeMessage, stringsOf } from "./wire.ts";

const PROTOCOL_3 = 3 << 16;

/** PGlite has one user and one database, and always speaks UTF-8. */
const NOT_SETTINGS = new Set(["user", "database", "replication", "options", "client_encoding"]);

/** What a server says to a client that it lets in. */
export const WELCOME = Buffer.concat([
  makeMessage(FROM_SERVER.authentication, Buffer.alloc(4)),
  makeMessage(FROM_SERVER.parameter, "client_encoding", "UTF8"),
  makeMessage(FROM_SERVER.parameter, "standard_conforming_strings", "on"),
  makeMessage(FROM_SERVER.backendKey, Buffer.alloc(8)),
  makeMessage(FROM_SERVER.ready, Buffer.from("I")),
]);

/** The settings that a start-up packet asks for, as SQL. Undefined for any other packet, such as a cancel. */
export function parseStartup(packet: Buffer): string | undefined {
  if (packet.length < 8 || packet.readInt32BE(4) !== PROTOCOL_3) return undefined;
  const strings = stringsOf(packet, 8);
  const settings = new Map<string, string>();
  for (let index = 0; strings[index]; index += 2) {
    const [name = "", value = ""] = strings.slice(index, index + 2);
    if (!NOT_SETTINGS.has(name)) settings.set(name, value);
    if (name !== "options") continue;
    // `-c name=value` or `--name=value`, where a backslash keeps a space in the value.
    for (const [, key = "", text = ""] of value.matchAll(/(?:-c\s*|--)([\w.-]+)=((?:\\.|\S)*)/g)) {
      settings.set(key.replaceAll("-", "_"), text.replace(/\\(.)/g, "$1"));
    }
  }
  return [...settings]
    .map(
      ([name, value]) =>
        `SELECT pg_catalog.set_config(${escapeLiteral(name)}, ${escapeLiteral(value)}, false);`,
    )
    .join("");
}
