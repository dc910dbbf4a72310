import type { Bot, Problem, Starter } from "@hilltop/contract";
import { useMemo, useState } from "react";
import { useSearchParams } from "react-router";
import { useUser } from "../api.ts";
import { useArena } from "../arena/layout.tsx";
import { useLanguageName, useLanguages } from "../languages.ts";
import { SignInForms } from "../pages/account.tsx";
import { Replay } from "../replay/replay.tsx";
import { Secret } from "../ui/forms.tsx";
import { Empty } from "../ui/states.tsx";
import { CodeEditor } from "./code-editor.tsx";
import { type Draft, starterFor, useDraft } from "./draft.ts";
import { OpenButton, OpenFailure, useOpening } from "./open-files.tsx";
import { SubmitCard } from "./submit.tsx";
import { TryCard, useTry } from "./try.tsx";

export function Workbench({ starters, initial, bot }: { starters: Starter[]; initial: Draft; bot?: Bot }) {
  const languageName = useLanguageName();
  const { arena } = useArena();
  const user = useUser();
  const [, setSearch] = useSearchParams();
  const [draft, setDraft] = useDraft(
    bot ? `${bot.id}.${bot.version}` : `${arena.slug}.${initial.role}`,
    initial,
  );
  const [freshToken, setFreshToken] = useState<string>();
  const [problem, setProblem] = useState<Problem | null>(null);
  const [chosenPath, choosePath] = useState<string>();
  const show = (found: Problem | null): void => {
    setProblem(found);
    if (found?.file) choosePath(found.file);
  };
  const attempt = useTry(draft, show);

  const paths = Object.keys(draft.files);
  const path = [chosenPath, draft.entry].find((each) => each && paths.includes(each)) ?? paths[0];
  const mark = useMemo(
    () => (problem?.line && (problem.file ?? path) === path ? { ...problem, line: problem.line } : undefined),
    [problem, path],
  );
  const replace = (next: Draft): void => {
    const isUntouched = [...starters, initial].some(
      ({ files }) => JSON.stringify(files) === JSON.stringify(draft.files),
    );
    if (!isUntouched && !confirm("Replace what is in the editor?")) return;
    setDraft(next);
    setProblem(null);
  };
  const opening = useOpening((source) => replace({ role: draft.role, ...source }));

  const available = useLanguages();
  const languages = [...new Set([...starters.map(({ language }) => language), draft.language])];
  return (
    <>
      {user && freshToken && (
        <Secret what="your token, which is your only way to sign in" value={freshToken} />
      )}
      <div className="with-aside">
        <section
          className="card"
          aria-label="Editor"
          onDragOver={(event) => event.dataTransfer.types.includes("Files") && event.preventDefault()}
          onDrop={(event) => {
            if (event.dataTransfer.files.length === 0) return;
            event.preventDefault();
            opening.mutate({ files: [...event.dataTransfer.files] });
          }}
        >
          <div className="row">
            {!bot && arena.roles.length > 1 && (
              <select
                aria-label="Role"
                value={draft.role}
                onChange={({ target }) => setSearch({ role: target.value })}
              >
                {arena.roles.map((role) => (
                  <option key={role}>{role}</option>
                ))}
              </select>
            )}
            <select
              aria-label="Language"
              value={draft.language}
              onChange={({ target }) => replace(starterFor(starters, draft.role, target.value))}
            >
              {languages.map((id) => (
                <option
                  key={id}
                  value={id}
                  disabled={available?.find((each) => each.id === id)?.available === false}
                >
                  {languageName(id)}
                </option>
              ))}
            </select>
            {paths.length > 1 && (
              <select aria-label="File" value={path} onChange={({ target }) => choosePath(target.value)}>
                {paths.map((each) => (
                  <option key={each}>{each}</option>
                ))}
              </select>
            )}
            <span className="grow" />
            <OpenButton opening={opening} />
          </div>
          <OpenFailure opening={opening} />
          {path === undefined ? (
            <Empty>{draft.entry} is ready to try and to submit. It has no text to edit.</Empty>
          ) : (
            <CodeEditor
              path={path}
              text={draft.files[path] ?? ""}
              mark={mark}
              onChange={(text) => setDraft({ ...draft, files: { ...draft.files, [path]: text } })}
              onRun={attempt.start}
            />
          )}
          <p className="muted small">
            Drop files or an archive here. Ctrl+Enter tries the bot. Esc and then Tab leaves the editor.
          </p>
        </section>
        <div className="stack">
          {user === null && <SignInForms onNewToken={setFreshToken} />}
          {user && <TryCard attempt={attempt} role={draft.role} />}
          {user && <SubmitCard draft={draft} bot={bot} onProblem={show} />}
        </div>
      </div>
      {attempt.game && (
        <section
          aria-label="Replay"
          key={`${attempt.game.matchId} ${attempt.game.number}`}
          className="tried"
          ref={problem ? undefined : reveal}
        >
          <Replay game={attempt.game} />
        </section>
      )}
    </>
  );
}

/** Not used after a fault, which is best seen at its line. */
function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}
