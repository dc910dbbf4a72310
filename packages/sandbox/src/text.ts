/** Text that Postgres takes as `text` or `jsonb`, of at most `maxChars`. An ellipsis marks a cut. */
export function safeText(text: string, maxChars = Number.POSITIVE_INFINITY): string {
  const fitting =
    text.length <= maxChars ? text : `${text.slice(0, maxChars - 1).replace(/[\ud800-\udbff]$/, "")}…`;
  return fitting.toWellFormed().replaceAll("\0", "\ufffd");
}

export function safeLine(text: string, maxChars: number): string {
  return safeText(text, maxChars).replace(/\p{Cc}+/gu, " ");
}
