import type { UseMutationResult } from "@tanstack/react-query";
import { RequestError, useAction, useUser } from "../api.ts";
import { useArena } from "../arena/layout.tsx";
import { Field } from "../ui/forms.tsx";
import { Failure } from "../ui/states.tsx";
import { type Draft, readFiles } from "./draft.ts";

type Opening = UseMutationResult<void, Error, { files: File[]; entry?: string }>;

export function useOpening(onOpen: (source: Omit<Draft, "role">) => void): Opening {
  const [user, { arena }] = [useUser(), useArena()];
  return useAction(async ({ files, entry }) => {
    if (!user) throw new Error("Sign in first: the server unpacks and decodes the files.");
    onOpen(await readFiles(files, entry, arena.slug));
  });
}

export function OpenButton({ opening }: { opening: Opening }) {
  return (
    <label className="button">
      Open files…
      <input
        className="unseen"
        type="file"
        multiple
        onChange={({ target }) => {
          if (target.files?.length) opening.mutate({ files: [...target.files] });
          target.value = "";
        }}
      />
    </label>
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
