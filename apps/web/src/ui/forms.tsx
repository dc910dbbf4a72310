import { type ComponentProps, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { type Action, useAction } from "../api.ts";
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

/** A button that starts work on the server. The second click of a double click does nothing, however quick the server was. */
export function BusyButton({ isBusy, onClick, ...props }: ComponentProps<"button"> & { isBusy: boolean }) {
  return (
    <button
      type="button"
      aria-busy={isBusy}
      onClick={(event) => (event.detail > 1 ? event.preventDefault() : onClick?.(event))}
      {...props}
    />
  );
}

interface FormProps {
  action: Action<Fields>;
  submit: string;
  /** Said after success, until the next edit. */
  done?: string;
  /** Whether success empties it, as it always does a password. */
  clears?: boolean;
  children: ReactNode;
}

export function Form({ action, submit, done, clears = false, children }: FormProps) {
  const [isEdited, setEdited] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (!action.isSuccess) return;
    if (clears) form.current?.reset();
    for (const input of form.current?.querySelectorAll<HTMLInputElement>("[type=password]") ?? [])
      input.value = "";
  }, [action.isSuccess, clears]);
  return (
    <form
      ref={form}
      className="stack"
      onInput={() => setEdited(true)}
      onSubmit={(event) => {
        event.preventDefault();
        setEdited(false);
        action.mutate(Object.fromEntries(new FormData(event.currentTarget)) as Fields);
      }}
    >
      <div className="fields">{children}</div>
      <Failure error={action.error} />
      <div className="row">
        <BusyButton type="submit" className="primary" isBusy={action.isPending}>
          {submit}
        </BusyButton>
        {done && <span role="status">{action.isSuccess && !isEdited && done}</span>}
      </div>
    </form>
  );
}

export function ActionButton({ act, children }: { act(): Promise<unknown>; children: string }) {
  const action = useAction(act);
  return (
    <>
      <BusyButton isBusy={action.isPending} onClick={() => action.mutate()}>
        {children}
      </BusyButton>
      <Failure error={action.error} />
    </>
  );
}

interface ConfirmProps {
  label: string;
  question: string;
  act(fields: Fields): unknown;
  /** Fields to fill in before going ahead. */
  children?: ReactNode;
}

/** A button that asks first, for something that is hard to undo or that needs details. */
export function Confirm({ label, ...props }: ConfirmProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        {label}…
      </button>
      {isOpen && <Question {...props} label={label} onClose={() => setOpen(false)} />}
    </>
  );
}

export function Question({ label, question, act, children, onClose }: ConfirmProps & { onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const action = useAction(async (fields: Fields) => {
    await act(fields);
    dialog.current?.close();
  });
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={id}
      onClose={(event) => event.target === dialog.current && onClose()}
    >
      <p id={id}>{question}</p>
      <Form action={action} submit={label}>
        {children}
      </Form>
      <button
        type="button"
        className="quiet close"
        aria-label="Close"
        onClick={() => dialog.current?.close()}
      >
        ✕
      </button>
    </dialog>
  );
}
