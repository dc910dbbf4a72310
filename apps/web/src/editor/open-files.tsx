import { type Action, RequestError, useAction } from "../api.ts";
import { useArena } from "../arena/layout.tsx";
import { listOf } from "../format.ts";
import { useLanguageOfFile } from "../languages.ts";
import { useUser } from "../session.ts";
import { FilePicker } from "../ui/file-picker.tsx";
import { Field } from "../ui/forms.tsx";
import { Failure } from "../ui/states.tsx";
import { type Draft, pathsOf, readFiles } from "./draft.ts";
import { filesOfFolder } from "./folders.ts";

/** Without `how`, files join the draft, unless they are a whole bot: a folder, an archive, or code in place of a starter. */
type Opening = Action<{ files: File[] | Promise<File[]>; how?: "open" | "add" | undefined; entry?: string }>;

const ARCHIVE = /\.(zip|tgz|tar|gz)$/i;

interface Editor {
  draft: Draft;
  isUntouched: boolean;
  onOpen(draft: Draft): void;
  onAdd(draft: Draft): void;
}

export function useOpening({ draft, isUntouched, onOpen, onAdd }: Editor): Opening {
  const [user, { arena }, languageOf] = [useUser(), useArena(), useLanguageOfFile()];
  return useAction(async ({ files: pending, how, entry }) => {
    if (!user) throw new Error("Sign in first: the server unpacks and decodes the files.");
    const files = await pending;
    if (files.length === 0) throw new Error("That folder has no files.");
    const isWhole = files.some(({ name }) => ARCHIVE.test(name) || (isUntouched && languageOf(name)));
    if (how ? how === "open" : isWhole)
      return onOpen({ role: draft.role, ...(await readFiles(files, { entry }, arena.slug)) });
    const taken = files.map(({ name }) => name).filter((name) => pathsOf(draft).includes(name));
    if (taken.length > 0 && !confirm(`Replace ${listOf(taken)}?`)) return;
    onAdd({ ...draft, ...(await readFiles(files, { entry, draft }, arena.slug)) });
  });
}

export function OpenButtons({ opening }: { opening: Opening }) {
  return (
    <>
      <FilePicker multiple onPick={(files) => opening.mutate({ files, how: "open" })}>
        Open files…
      </FilePicker>
      <FilePicker multiple onPick={(files) => opening.mutate({ files, how: "add" })}>
        Add files…
      </FilePicker>
      <FilePicker
        isForFolder
        onPick={(files) => opening.mutate({ files: filesOfFolder(files), how: "open" })}
      >
        Open a folder…
      </FilePicker>
    </>
  );
}

/** Says why the files didn't open, and asks for the entry file if that is all that's missing. */
export function OpenFailure({ opening: { error, variables, mutate } }: { opening: Opening }) {
  return (
    <>
      <Failure error={error} />
      {error instanceof RequestError && error.field === "entry" && variables && (
        <form action={(form) => mutate({ ...variables, entry: `${form.get("entry")}` })}>
          <Field label="Entry file" hint="Type its name, and press Enter.">
            <input name="entry" required />
          </Field>
        </form>
      )}
    </>
  );
}
