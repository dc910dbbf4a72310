// Drafts in the browser's storage. They belong to a user, and each tab writes its own, so that none overwrites another.
import { storedNames, storedText, TAB } from "../stored.ts";
import { type Draft, haveSameFiles } from "./draft.ts";

export interface KeptDraft {
  /** The tab that shows it, or empty if none does. */
  tab: string;
  savedAt: string;
  draft: Draft;
}

const MOST_KEPT = 10;
const GUEST = "guest";

const prefixOf = (userId = GUEST): string => `hilltop.drafts.${userId}.`;

/** A user's drafts of one bot, or of a new bot in one role. The newest is first. */
export function keptDrafts(userId: string | undefined, subject: string) {
  const stored = storedText(prefixOf(userId) + subject);
  const read = (): KeptDraft[] => JSON.parse(stored.get() ?? "[]");
  const write = (drafts: KeptDraft[]): void => stored.set(JSON.stringify(drafts.slice(0, MOST_KEPT)));
  return {
    stored,
    read,
    /** Adds drafts, and keeps those that were there as belonging to no tab. */
    addInFront: (drafts: KeptDraft[]): void =>
      write([...drafts, ...read().map((old) => ({ ...old, tab: "" }))]),
    /** Gives this tab a draft, and keeps its present one. A tab that had it goes on to show the newest, which is the same. */
    takeOver(wanted: KeptDraft): void {
      const rest = read().filter(({ draft }) => !haveSameFiles(draft, wanted.draft));
      write([{ ...wanted, tab: TAB }, ...rest.map((old) => (old.tab === TAB ? { ...old, tab: "" } : old))]);
    },
    save: (draft: Draft): void =>
      write([
        { tab: TAB, savedAt: new Date().toISOString(), draft },
        ...read().filter(({ tab }) => tab !== TAB),
      ]),
  };
}

/** What someone wrote before signing in is theirs. */
export function adoptGuestDrafts(userId: string): void {
  for (const subject of storedNames(prefixOf())) {
    const guest = keptDrafts(undefined, subject);
    const drafts = guest.read();
    // The storage may have no room for both copies.
    guest.stored.set(null);
    keptDrafts(userId, subject).addInFront(drafts);
  }
}

export function forgetDrafts(userId: string): void {
  for (const subject of storedNames(prefixOf(userId))) keptDrafts(userId, subject).stored.set(null);
}
