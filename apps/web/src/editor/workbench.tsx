import type { Bot, Problem, Starter } from "@hilltop/contract";
import { lazy, Suspense, useMemo, useRef, useState } from "react";
import { SignInForms } from "../account/sign-in.tsx";
import { useArena } from "../arena/layout.tsx";
import { Replay } from "../replay/replay.tsx";
import { useUser, useWriterId } from "../session.ts";
import { Scroll } from "../ui/card.tsx";
import { Empty, Loading } from "../ui/states.tsx";
import { CodeEditor } from "./code-editor.tsx";
import { type Draft, haveSameFiles, pathsOf, starterFor } from "./draft.ts";
import { FileList } from "./file-list.tsx";
import { filesOfDrop, hasFolder } from "./folders.ts";
import { OpenButtons, OpenFailure, useOpening } from "./open-files.tsx";
import { LanguagePicker, OtherDrafts, SubjectPicker } from "./pickers.tsx";
import { SubmitCard } from "./submit.tsx";
import { TryCard, useTry } from "./try.tsx";
import { useDraft } from "./use-draft.ts";

const Rules = lazy(async () => ({ default: (await import("../arena/rules.tsx")).Rules }));

export function Workbench({ starters, initial, bot }: { starters: Starter[]; initial: Draft; bot?: Bot }) {
  const [{ arena }, user] = [useArena(), useUser()];
  const subject = bot?.id ?? `${arena.slug}.${initial.role}`;
  const { draft, setDraft, isSaved, others, switchTo } = useDraft(subject, initial);
  const [replay, writerId] = [useRef<HTMLElement>(null), useWriterId()];
  const [submitted, setSubmitted] = useState(0);
  const [showsRules, showRules] = useState(false);
  const [problem, setProblem] = useState<Problem | null>(null);
  const [chosenPath, choosePath] = useState<string>();
  const show = (found: Problem | null): void => {
    setProblem(found);
    if (found?.file) choosePath(found.file);
  };
  const attempt = useTry(subject, draft, show);

  const paths = pathsOf(draft);
  const path = [chosenPath, draft.entry].find((each) => each && paths.includes(each)) ?? paths[0];
  const mark = useMemo(
    () => (problem?.line && (problem.file ?? path) === path ? { ...problem, line: problem.line } : undefined),
    [problem, path],
  );
  const isUntouched = [...starters, initial].some((known) => haveSameFiles(known, draft));
  const replace = (next: Draft): void => {
    if (!isUntouched && !confirm("Replace what is in the editor?")) return;
    setDraft({ ...next, base: initial.base });
    setProblem(null);
  };
  const opening = useOpening({ draft, isUntouched: isUntouched && !bot, onOpen: replace, onAdd: setDraft });
  const base = Math.max(draft.base ?? 0, submitted);
  const isBehind = (initial.base ?? 0) > base && !haveSameFiles(initial, draft);

  return (
    <>
      <div className={showsRules ? "with-aside wide" : "with-aside"}>
        <section
          className="card"
          aria-label="Editor"
          onDragOver={(event) => event.dataTransfer.types.includes("Files") && event.preventDefault()}
          onDrop={(event) => {
            if (event.dataTransfer.files.length === 0) return;
            event.preventDefault();
            opening.mutate({
              files: filesOfDrop(event.dataTransfer),
              how: hasFolder(event.dataTransfer) ? "open" : undefined,
            });
          }}
        >
          <div className="row">
            <SubjectPicker role={draft.role} isOfBot={!!bot} />
            <LanguagePicker
              starters={starters}
              language={draft.language}
              onPick={(id) => replace(starterFor(starters, draft.role, id))}
            />
            <OtherDrafts drafts={others} onPick={switchTo} />
            <span className="grow" />
            <OpenButtons opening={opening} />
            <button type="button" aria-pressed={showsRules} onClick={() => showRules(!showsRules)}>
              Show the rules
            </button>
          </div>
          <OpenFailure opening={opening} />
          {isBehind && (
            <p className="notice busy">
              Version {initial.base} was submitted after this draft was begun.{" "}
              <button type="button" onClick={() => replace(initial)}>
                Open that version
              </button>
            </p>
          )}
          {writerId && !user && (
            <p className="notice busy">
              Your session has ended. Your draft is kept, so sign in again and go on.
            </p>
          )}
          {!isSaved && (
            <p className="notice bad">The browser can't keep this draft, so a reload would lose it.</p>
          )}
          <FileList draft={draft} path={path} onChoose={choosePath} onChange={setDraft} />
          {path !== undefined && Object.hasOwn(draft.files, path) ? (
            <CodeEditor
              subject={subject}
              path={path}
              text={draft.files[path] ?? ""}
              mark={mark}
              onChange={(text) => setDraft({ ...draft, base, files: { ...draft.files, [path]: text } })}
              onRun={attempt.start}
            />
          ) : (
            <Empty>{path} has no text to edit. It goes with the bot as it is.</Empty>
          )}
          <p className="muted small">
            Drop files here to add them, or a folder or an archive to open it. Ctrl+Enter tries the bot. Esc
            and then Tab leaves the editor.
          </p>
        </section>
        <div className="stack">
          {showsRules && (
            <Scroll label="The rules" className="card beside">
              <Suspense fallback={<Loading />}>
                <Rules />
              </Suspense>
            </Scroll>
          )}
          {user ? (
            <>
              <TryCard
                attempt={attempt}
                role={draft.role}
                onWatch={() => replay.current?.scrollIntoView({ block: "nearest" })}
              />
              <SubmitCard
                draft={draft}
                bot={bot}
                onProblem={show}
                onAccepted={({ version }) => setSubmitted(version)}
              />
            </>
          ) : (
            <SignInForms />
          )}
        </div>
      </div>
      {attempt.match && (
        <section aria-label="Replay" className="tried" ref={replay}>
          {attempt.game && (
            <Replay key={`${attempt.game.matchId} ${attempt.game.number}`} game={attempt.game} />
          )}
        </section>
      )}
    </>
  );
}
