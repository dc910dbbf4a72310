import { useMemo } from "react";
import { useWriterId } from "../session.ts";
import { TAB } from "../stored.ts";
import { type Draft, haveSameFiles } from "./draft.ts";
import { type KeptDraft, keptDrafts } from "./kept-drafts.ts";

/** This tab's draft of a subject. A tab that has none yet shows the newest. */
export function useDraft(subject: string, fallback: Draft) {
  const userId = useWriterId();
  const kept = useMemo(() => keptDrafts(userId, subject), [userId, subject]);
  const text = kept.stored.use();
  const all = useMemo((): KeptDraft[] => JSON.parse(text ?? "[]"), [text]);
  const draft = (all.find(({ tab }) => tab === TAB) ?? all[0])?.draft ?? fallback;
  return {
    draft,
    setDraft: kept.save,
    isSaved: kept.stored.isSaved(),
    others: all.filter((other) => !haveSameFiles(other.draft, draft)),
    switchTo: kept.takeOver,
  };
}
