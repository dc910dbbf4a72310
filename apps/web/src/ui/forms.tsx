import type { UseMutationResult } from "@tanstack/react-query";
import { type ReactNode, useId, useRef, useState } from "react";
import { useAction } from "../api.ts";
import { Failure } from "./states.tsx";

export type Fields = Record<string, string | undefined>;

export function Field({ label, hint, children }: { label: string; hint?: string; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label className="field">
      <span>{label}</span>
      {children}
      {hint && <small>{hint}</small>}
    </label>
  );
}

interface FormProps<Answer> {
  action: UseMutationResult<Answer, Error, Fields>;
  submit: string;
  children: ReactNode;
}

export function Form<Answer>({ action, submit, children }: FormProps<Answer>) {
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (!action.isPending) action.mutate(Object.fromEntries(new FormData(event.currentTarget)) as Fields);
      }}
    >
      <div className="fields">{children}</div>
      <Failure error={action.error} />
      <div>
        <button type="submit" className="primary" aria-busy={action.isPending}>
          {submit}
        </button>
      </div>
    </form>
  );
}

export function ActionButton({ act, children }: { act(): Promise<unknown>; children: string }) {
  const action = useAction(act);
  return (
    <>
      <button type="button" aria-busy={action.isPending} onClick={() => action.isPending || action.mutate()}>
        {children}
      </button>
      <Failure error={action.error} />
    </>
  );
}

interface ConfirmProps {
  label: string;
  question: string;
  act(fields: Fields): Promise<unknown>;
  /** Fields to fill in before going ahead. */
  children?: ReactNode;
}

/** A button for something that is hard to undo. It asks first. */
export function Confirm({ label, question, act, children }: ConfirmProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const action = useAction(async (fields: Fields) => {
    await act(fields);
    dialog.current?.close();
  });
  return (
    <>
      <button type="button" onClick={() => dialog.current?.showModal()}>
        {label}…
      </button>
      <dialog ref={dialog} aria-labelledby={id} onClose={() => action.reset()}>
        <button
          type="button"
          className="quiet close"
          aria-label="Close"
          onClick={() => dialog.current?.close()}
        >
          ✕
        </button>
        <p id={id}>{question}</p>
        <Form action={action} submit={label}>
          {children}
        </Form>
      </dialog>
    </>
  );
}

export function Copy({ text, children }: { text: string; children: string }) {
  const [outcome, setOutcome] = useState<string>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied");
      setTimeout(() => setOutcome(undefined), 1500);
    } catch {
      // Browsers keep the clipboard from a site without TLS.
      setOutcome("");
    }
  };
  if (outcome === "")
    return <textarea aria-label="Copy this" readOnly value={text} ref={(area) => area?.select()} />;
  return (
    <button type="button" onClick={copy} aria-live="polite">
      {outcome ?? children}
    </button>
  );
}

export function Secret({ what, value }: { what: string; value: string }) {
  return (
    <div className="notice good stack" role="status">
      <p>This is {what}. Keep it now: it won't be shown again.</p>
      <div className="row">
        <code>{value}</code>
        <Copy text={value}>Copy</Copy>
      </div>
    </div>
  );
}
