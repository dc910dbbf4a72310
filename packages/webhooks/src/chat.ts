// Events as messages for Discord and Slack. Names are entrants' own text, so nothing in one may mention anyone or become a link.
import type { ArenaEvent, RankChange } from "@hilltop/contract";
import { describePairing } from "@hilltop/contract/pairings";

/** Shows as nothing, and keeps a chat from reading what it stands in as one word. */
const BREAK = "\u200b";

const defuse = (text: string): string => text.replace(/[@#:<]|\.(?=\S)/g, `$&${BREAK}`);

const CHATS = {
  discord: {
    mostChars: 2000,
    escape: (text: string) => defuse(text).replace(/[\\*_~`|>[\]()-]/g, "\\$&"),
    // Discord shows the backslashes of escapes in a link's label, so a name stands beside its link.
    link: (label: string, url: string) => `${label} ([open](<${url}>))`,
    body: (content: string) => ({ content, allowed_mentions: { parse: [] } }),
  },
  slack: {
    mostChars: 3000,
    escape: (text: string) =>
      defuse(text)
        .replaceAll("&", "&amp;")
        .replaceAll("<", "&lt;")
        .replaceAll(">", "&gt;")
        .replace(/[*_~`|]/g, `${BREAK}$&${BREAK}`),
    link: (label: string, url: string) => `<${url}|${label}>`,
    body: (text: string) => ({ text, unfurl_links: false }),
  },
};

export interface Setting {
  siteUrl: string;
  arenaTitle: string;
  /** By bot id. */
  authors: ReadonlyMap<string, string>;
}

/** The body to post. A list of changes that is too long ends with how many more there are. */
export function chatMessage(
  format: keyof typeof CHATS,
  event: ArenaEvent,
  { siteUrl, arenaTitle, authors }: Setting,
): string {
  const chat = CHATS[format];
  const arena = chat.link(chat.escape(arenaTitle), `${siteUrl}/arenas/${event.data.arena}`);
  const bot = ({ botId, name }: Pick<RankChange, "botId" | "name">): string =>
    `${chat.link(chat.escape(name), `${siteUrl}/bots/${botId}`)} by ${chat.escape(authors.get(botId) ?? "someone")}`;

  const lines: string[] = [];
  if (event.type === "rank.changed") {
    lines.push(`New ranks in ${arena}, for the role ${chat.escape(event.data.role)}:`);
    lines.push(...event.data.changes.map((change) => `${bot(change)} ${describeMove(change)}`));
  } else if (event.type === "version.problem") {
    const { version, status, problem } = event.data;
    lines.push(
      `In ${arena}, version ${version} of ${bot(event.data)} has a problem, and is ${status}.`,
      chat.escape(problem.message),
    );
  } else if (event.type === "bracket.round") {
    lines.push(`${arena}, ${chat.escape(event.data.name)}:`);
    lines.push(...event.data.pairings.map((pairing) => describePairing(pairing, chat.escape)));
  } else if (event.type === "bracket.champion") {
    lines.push(`${bot(event.data)} is the champion of ${arena}.`);
  } else {
    lines.push(event.type === "arena.closed" ? `${arena} has closed.` : `The results of ${arena} are final.`);
  }

  const room = chat.mostChars - `\n…and ${lines.length} more.`.length;
  let chars = 0;
  const shown = lines.filter((line) => {
    chars += line.length + 1;
    return chars <= room;
  });
  if (shown.length < lines.length) shown.push(`…and ${lines.length - shown.length} more.`);
  return JSON.stringify(chat.body(shown.join("\n")));
}

function describeMove({ from, to, score }: RankChange): string {
  if (to === null) return `has left rank ${from}.`;
  const move =
    from === null ? `enters at rank ${to}` : `${to < from ? "rises" : "falls"} from ${from} to ${to}`;
  return `${move}, with ${score.toFixed(2)}.`;
}
