import { type ComponentProps, lazy, Suspense, useDeferredValue } from "react";
import { Field } from "./forms.tsx";
import type { MarkdownProps } from "./markdown-text.tsx";
import { Loading } from "./states.tsx";

// It brings a large library, which many visits don't need.
const MarkdownText = lazy(async () => ({ default: (await import("./markdown-text.tsx")).MarkdownText }));

export function Markdown(props: MarkdownProps) {
  return (
    <Suspense fallback={<Loading />}>
      <MarkdownText {...props} />
    </Suspense>
  );
}

export function MarkdownField({
  label,
  ...control
}: { label: string; value: string } & ComponentProps<"textarea">) {
  const shown = useDeferredValue(control.value);
  return (
    <div className="stack">
      <Field label={label} hint="In Markdown. A picture becomes a link to it.">
        <textarea rows={6} maxLength={20_000} {...control} />
      </Field>
      {shown && (
        <section className="card" aria-label="Preview">
          <Markdown>{shown}</Markdown>
        </section>
      )}
    </div>
  );
}
