import { BODY_START, FROM_CLIENT, typeOf } from "./wire.ts";

export interface Statement {
  /** One character a byte, with comments and string literals blanked out. */
  text: string;
  /** Where in the message it starts. */
  offset: number;
}

const QUOTED_OR_COMMENT = /"[^"]*"|--[^\n]*|\/\*.*?\*\/|\be'(?:[^'\\]|\\.|'')*'|'[^']*'|(\$\w*\$).*?\1/gis;
const STATEMENT = /(?=\S)(?:"[^"]*"|[^;"]+)+/g;

/** The SQL statements in a client's message, if `word` occurs in it at all. */
export function statementsMentioning(word: RegExp, message: Buffer): Statement[] {
  const type = typeOf(message);
  if (type !== FROM_CLIENT.query && type !== FROM_CLIENT.parse) return [];
  const start = type === FROM_CLIENT.query ? BODY_START : message.indexOf(0, BODY_START) + 1;
  const sql = message.toString("latin1", start, message.indexOf(0, start));
  if (!word.test(sql)) return [];
  const bare = sql.replace(QUOTED_OR_COMMENT, (token) =>
    token[0] === '"' ? token : " ".repeat(token.length),
  );
  return [...bare.matchAll(STATEMENT)].map((match) => ({ text: match[0], offset: start + match.index }));
}
