import { type Action, RequestError, useAction } from "../api.ts";
import { useArena } from "../arena/layout.tsx";
import { useUser } from "../session.ts";
import { FilePicker } from "../ui/file-picker.tsx";
import { Field } from "../ui/forms.tsx";
import { Failure } from "../ui/states.tsx";
import { type Draft, readFiles } from "./draft.ts";
import { filesOfFolder } from "./folders.ts";

type Opening = Action<{ files: File[] | Promise<File[]>; entry?: string }>;

export function useOpening(onOpen: (source: Omit<Draft, "role">) => void): Opening {
  const [user, { arena }] = [useUser(), useArena()];
  return useAction(async ({ files: pending, entry }) => {
    if (!user) throw new Error("Sign in first: the server unpacks and decodes the files.");
    const files = await pending;
    if (files.length === 0) throw new Error("That folder has no files.");
    onOpen(await readFiles(files, entry, arena.slug));
  });
}

export function OpenButtons({ opening }: { opening: Opening }) {
  return (
    <>
      <FilePicker multiple onPick={(files) => opening.mutate({ files })}>
        Open files…
      </FilePicker>
      <FilePicker isForFolder onPick={(files) => opening.mutate({ files: filesOfFolder(files) })}>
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
        <form action={(form) => mutate({ files: variables.files, entry: `${form.get("entry")}` })}>
          <Field label="Entry file" hint="Type its name, and press Enter.">
            <input name="entry" required />
          </Field>
        </form>
      )}
    </>
  );
}
