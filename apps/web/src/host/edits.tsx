// A form that holds only what its user has changed. The other fields go on showing the server's values as those change.
import type { ArenaPatch, Settings } from "@hilltop/contract";
import { useKept } from "../kept.ts";
import { nameOf } from "../plain-words.ts";
import { Field } from "../ui/forms.tsx";
import { MarkdownField } from "../ui/markdown.tsx";
import type { SettingField } from "./setting-fields.ts";

export type Values = Partial<Settings> & { title?: string; description?: string };

interface Edit {
  text: string;
  /** The server's value when the edit began. */
  seen: unknown;
}

const OPTION = "options.";

const valueAt = (values: Values, path: string): unknown =>
  (path.startsWith(OPTION) ? values.options?.[path.slice(OPTION.length)] : values[path as keyof Values]) ??
  null;

function patchOf(entries: [path: string, value: unknown][]): Omit<ArenaPatch, "expected"> {
  const { others = [], options } = Object.groupBy(entries, ([path]) =>
    path.startsWith(OPTION) ? "options" : "others",
  );
  const { title, description, ...settings }: Values = Object.fromEntries(others);
  const renamed = options?.map(([path, value]) => [path.slice(OPTION.length), value]);
  return { title, description, settings: { ...settings, options: renamed && Object.fromEntries(renamed) } };
}

export type Edits = ReturnType<typeof useEdits>;

export function useEdits(form: string, values: Values) {
  const [edits, setEdits] = useKept<Record<string, Edit>>(`edits of ${form}`, {});
  const edited = (fields: SettingField[]) =>
    fields.flatMap((field) => {
      const edit = edits[field.path];
      return edit ? { ...field, ...edit } : [];
    });
  return {
    format: (edits.format ? JSON.parse(edits.format.text) : values.format) as string,
    isEdited: Object.keys(edits).length > 0,
    textOf: ({ path, write }: SettingField): string => edits[path]?.text ?? write(valueAt(values, path)),
    change(path: string, text: string): void {
      const editOf = (path: string, text: string) => ({
        [path]: { seen: valueAt(values, path), ...edits[path], text },
      });
      // Each format has its own rankings.
      setEdits({ ...edits, ...editOf(path, text), ...(path === "format" && editOf("ranking", "null")) });
    },
    changes: (fields: SettingField[]) =>
      patchOf(edited(fields).map(({ path, read, text }) => [path, read(text)])),
    expected: (fields: SettingField[]) => patchOf(edited(fields).map(({ path, seen }) => [path, seen])),
    /** Drops the edits that were there when this was rendered. Any that came since are now edits of `saved`. */
    clear(saved = values): void {
      setEdits((now) => {
        const later = Object.entries(now).filter(([path, edit]) => edit !== edits[path]);
        return Object.fromEntries(
          later.map(([path, edit]) => [path, { ...edit, seen: valueAt(saved, path) }]),
        );
      });
    },
    /** Drops the edits of whatever differs in `latest` from what the user saw. */
    dropStale(latest: Values): void {
      const isFresh = ([path, { seen }]: [string, Edit]) =>
        JSON.stringify(seen) === JSON.stringify(valueAt(latest, path));
      setEdits((now) => Object.fromEntries(Object.entries(now).filter(isFresh)));
    },
  };
}

export function SettingInputs({
  heading,
  fields,
  edits,
}: {
  heading?: string;
  fields: SettingField[];
  edits: Edits;
}) {
  return (
    <>
      {heading && fields.length > 0 && <h3>{heading}</h3>}
      {fields.map((field) => {
        const { path, hint, choices, input, isLong, write } = field;
        const control = {
          value: edits.textOf(field),
          onChange: ({ target }: { target: { value: string } }) => edits.change(path, target.value),
        };
        if (path === "description") return <MarkdownField key={path} label="Description" {...control} />;
        return (
          <Field key={path} label={field.label ?? nameOf(path)} hint={hint}>
            {choices ? (
              <select {...control}>
                {choices.map(([value, name]) => (
                  <option key={name} value={write(value)}>
                    {name}
                  </option>
                ))}
              </select>
            ) : isLong ? (
              <textarea rows={3} spellCheck={false} {...control} />
            ) : (
              <input {...input} {...control} />
            )}
          </Field>
        );
      })}
    </>
  );
}
