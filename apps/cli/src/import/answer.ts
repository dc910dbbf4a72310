// Reads an answer as a contest's entry: a heading with its name and often its language, and a block with its code.
import { languageNamed, languages } from "@hilltop/sandbox";
import { DomUtils, parseDocument } from "htmlparser2";
import type { Answer } from "./stack-exchange.ts";

const NAME_CHARS = 80;
/** What parts a name from its language, as in "Lowball, Python 3" or "Lowball (Python)". */
const SEPARATOR = /(\s*[,;:|()[\]]\s*|\s+[-–—]\s+)/;

/** Tells a block of code from a table of results, by a function's head, an assignment or a return. */
const CODE_MARKS = /\)\s*(\{|:\s*$|=>)|\w ?= ?[\w"'[({]|\breturn\b/m;

/** For an answer that names no language. The first that fits is taken. */
const LOOKS: [language: string, look: RegExp][] = [
  ["java", /\b(public|private) +(final +)?class\b|^import java\./m],
  ["cpp", /^#include <(iostream|string|vector)>|\bstd::/m],
  ["c", /^#include </m],
  ["python", /^\s*(def \w+\(.*\).*|class \w+(\(.*\))?):/m],
  ["lua", /\bfunction\b[^{]*\bend\b/],
  ["javascript", /\bfunction\b|=>|\b(var|let|const) +\w|^return\b/m],
];

export interface Posted {
  name: string;
  code: string;
  language: string;
  /** Its author, its address and its licence. */
  credit: string;
  /** How many more blocks look like code, and are left out. */
  otherBlocks: number;
}

const textOf = (html: string): string => DomUtils.textContent(parseDocument(html));
const oneLine = (text: string): string => text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ").trim();

/** The entry in an answer, or why it has none. `usual` is the language of one that names none. */
export function readAnswer(
  { body, owner, link, content_license }: Answer,
  usual: string | undefined,
): Posted | { name?: string; reason: string } {
  const page = parseDocument(body);
  const all = (names: RegExp) => DomUtils.findAll(({ name }) => names.test(name), page.children);
  // Authors strike out the names and scores that an entry used to have.
  for (const struck of all(/^(s|del|strike)$/)) DomUtils.removeElement(struck);

  const [first] = all(/^(p|pre)$/);
  const boldLine =
    first?.name === "p" &&
    all(/^(strong|b)$/).find((bold) => DomUtils.textContent(bold) === DomUtils.textContent(first).trim());
  const heading = boldLine || all(/^h[1-6]$/)[0];
  const { name, named } = splitHeading(oneLine(heading ? DomUtils.textContent(heading) : ""));
  if (!name) return { reason: "It has no heading to take a name from." };

  // Other blocks are a command, an output or a table of results, or else short: a line that the text talks about.
  const blocks = all(/^pre$/).sort((a, b) => DomUtils.textContent(b).length - DomUtils.textContent(a).length);
  const [block = blocks[0], ...others] = blocks.filter((each) => CODE_MARKS.test(DomUtils.textContent(each)));
  const code = block && DomUtils.textContent(block);
  if (!code?.trim()) return { name, reason: "It has no block of code." };

  const marked = /\b(?:lang|language)-([\w+#-]+)/.exec(DomUtils.getOuterHTML(block ?? []).slice(0, 200))?.[1];
  const stated = languageIn(marked ?? "") ?? usual;
  // A heading that is just a language, such as "Ruby", may be the bot's name, so the block's mark and `usual` go before it.
  const language =
    (languageIn(name) ? (stated ?? named) : (named ?? stated)) ??
    LOOKS.find(([, look]) => look.test(code))?.[0];
  if (!language) return { name, reason: "Its language can't be told. Name one with --language." };

  const author = oneLine(textOf(owner.display_name ?? "an unknown author"));
  const profile = owner.link ? ` (${textOf(owner.link)})` : "";
  const licence = textOf(content_license ?? "CC BY-SA");
  return {
    name,
    code,
    language,
    otherBlocks: others.length,
    credit: `By ${author}${profile}, under ${licence}. From ${link}`,
  };
}

/** Takes the part that names a language out of a heading. A heading that is only a language is a name as well. */
function splitHeading(heading: string): { name: string; named: string | undefined } {
  const parts = heading.split(SEPARATOR);
  const at = parts.findLastIndex((part, index) => index % 2 === 0 && languageIn(part));
  const [before, after] = [parts.slice(0, Math.max(0, at - 1)).join(""), parts.slice(at + 2).join("")];
  const name = at < 0 ? heading : before || after || heading;
  return { name: name.slice(0, NAME_CHARS).toWellFormed().trim(), named: languageIn(parts[at] ?? "") };
}

/** A language's id, from a text such as "Python 2.7", "Node.js" or "C++17". */
function languageIn(text: string): string | undefined {
  const [, word = "", major = ""] = /^(.*?) ?v?(\d+)?[\d.x]*$/i.exec(text) ?? [];
  const titled = languages.find(({ title }) => title.toLowerCase() === word.toLowerCase());
  return (languageNamed(word + major) ?? languageNamed(word) ?? titled)?.id;
}
