import type { Starter } from "@hilltop/contract";
import { Link, useSearchParams } from "react-router";
import { useArena } from "../arena/layout.tsx";
import { formatTime } from "../format.ts";
import { useLanguageName, useLanguages } from "../languages.ts";
import type { KeptDraft } from "./kept-drafts.ts";

/** The role of a new bot, or the way from one of your bots to a new one. */
export function SubjectPicker({ role, isOfBot }: { role: string; isOfBot: boolean }) {
  const [{ arena, path }, [, setSearch]] = [useArena(), useSearchParams()];
  if (isOfBot)
    return (
      <Link className="button" to={`${path}/enter?role=${role}`}>
        Another bot
      </Link>
    );
  if (arena.roles.length === 1) return null;
  return (
    <select aria-label="Role" value={role} onChange={({ target }) => setSearch({ role: target.value })}>
      {arena.roles.map((each) => (
        <option key={each}>{each}</option>
      ))}
    </select>
  );
}

export function LanguagePicker({
  starters,
  language,
  onPick,
}: {
  starters: Starter[];
  language: string;
  onPick(id: string): void;
}) {
  const [languageName, known] = [useLanguageName(), useLanguages()];
  const ids = new Set([...starters.map((starter) => starter.language), language]);
  return (
    <select aria-label="Language" value={language} onChange={({ target }) => onPick(target.value)}>
      {[...ids].map((id) => (
        <option key={id} value={id} disabled={known?.find((each) => each.id === id)?.available === false}>
          {languageName(id)}
        </option>
      ))}
    </select>
  );
}

/** Those of other tabs, and earlier ones. */
export function OtherDrafts({ drafts, onPick }: { drafts: KeptDraft[]; onPick(draft: KeptDraft): void }) {
  if (drafts.length === 0) return null;
  return (
    <select
      aria-label="Other drafts"
      value=""
      onChange={({ target }) => onPick(drafts[Number(target.value)] as KeptDraft)}
    >
      <option value="">Other drafts</option>
      {[...drafts.entries()].map(([index, { savedAt }]) => (
        <option key={index} value={index}>
          From {formatTime(savedAt)}
        </option>
      ))}
    </select>
  );
}
