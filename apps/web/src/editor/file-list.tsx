import { useLanguageOfFile } from "../languages.ts";
import { Confirm, Field, type Fields } from "../ui/forms.tsx";
import { type Draft, pathsOf } from "./draft.ts";

interface Props {
  draft: Draft;
  /** The file that is open. */
  path: string | undefined;
  onChoose(path: string): void;
  onChange(draft: Draft): void;
}

/** The draft with one file under another name, or without it. */
function moved(draft: Draft, from: string, to: string | undefined): Draft {
  const move = (files: Record<string, string> = {}) =>
    Object.fromEntries(
      Object.entries(files).flatMap(([path, content]) =>
        path !== from ? [[path, content]] : to ? [[to, content]] : [],
      ),
    );
  return {
    ...draft,
    entry: draft.entry === from ? to : draft.entry,
    files: move(draft.files),
    binaryFiles: move(draft.binaryFiles),
  };
}

export function FileList({ draft, path, onChoose, onChange }: Props) {
  const [paths, languageOf] = [pathsOf(draft), useLanguageOfFile()];
  const freePath = ({ name = "" }: Fields): string => {
    const wanted = name.trim().replaceAll("\\", "/");
    if (wanted.split("/").some((part) => /^\.{0,2}$/.test(part)))
      throw new Error("Give a name such as util.py, or lib/util.py.");
    if (paths.includes(wanted)) throw new Error(`There is a file named ${wanted} already.`);
    return wanted;
  };
  const add = (fields: Fields): void => {
    const added = freePath(fields);
    // The server can tell that a lone file is the entry, but maybe not which of two is.
    onChange({
      ...draft,
      entry: paths.length === 1 ? paths[0] : draft.entry,
      files: { ...draft.files, [added]: "" },
    });
    onChoose(added);
  };
  const rename = (from: string, fields: Fields): void => {
    const to = freePath(fields);
    const isEntry = from === (draft.entry ?? paths[0]);
    onChange({
      ...moved(draft, from, to),
      language: (isEntry && languageOf(to, draft.language)) || draft.language,
    });
    onChoose(to);
  };
  const nameField = (name = "") => (
    <Field label="File's name">
      <input
        name="name"
        required
        maxLength={200}
        defaultValue={name}
        autoComplete="off"
        autoCapitalize="none"
      />
    </Field>
  );
  return (
    <div className="files">
      <ul aria-label="Files">
        {paths.map((each) => (
          <li key={each}>
            <button type="button" aria-pressed={each === path} onClick={() => onChoose(each)}>
              {each}
            </button>
            {each === draft.entry && paths.length > 1 && <small>entry</small>}
          </li>
        ))}
      </ul>
      <div className="row">
        <Confirm label="New file" question="It starts empty." act={add}>
          {nameField()}
        </Confirm>
        {path && (
          <Confirm
            label="Rename"
            question={`Another name for ${path}.`}
            act={(fields) => rename(path, fields)}
          >
            {nameField(path)}
          </Confirm>
        )}
        {path && paths.length > 1 && (
          <Confirm
            label="Delete"
            question={`${path} leaves this draft.`}
            act={() => onChange(moved(draft, path, undefined))}
          />
        )}
        {path && paths.length > 1 && path !== draft.entry && (
          <button type="button" onClick={() => onChange({ ...draft, entry: path })}>
            Make it the entry
          </button>
        )}
      </div>
    </div>
  );
}
