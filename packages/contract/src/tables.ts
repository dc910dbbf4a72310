import type { Leaderboard, Standing } from "./leaderboards.ts";

const twoPlaces = (value: number): string => value.toFixed(2);

/** Escapes whatever a forum would take for markup, a link, a mention or an emoji code. */
export function escapeMarkdown(text: string): string {
  return text
    .replace(/[\\`*_[\]()|~#!$^{}@:]|(?<=\w)\.(?=\w)/g, "\\$&")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}

export function makeMarkdown({ items }: Pick<Leaderboard, "items">): string {
  const cells = (item: Standing): (string | number)[] => [
    item.rank,
    escapeMarkdown(item.name),
    escapeMarkdown(item.author),
    item.language,
    twoPlaces(item.score),
    item.measured === false ? "" : item.ci95.map(twoPlaces).join(" to "),
    item.total ?? "",
    item.games,
  ];
  return [
    ["Rank", "Bot", "Author", "Language", "Score", "95% interval", "Total", "Games"],
    ["---:", ":---", ":---", ":---", "---:", "---:", "---:", "---:"],
    ...items.map(cells),
  ]
    .map((row) => `| ${row.join(" | ")} |\n`)
    .join("");
}
