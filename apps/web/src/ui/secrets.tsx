// Secrets that the server shows once. They stay in view, on every page, until the user puts them away.
import { useSyncExternalStore } from "react";
import { Copy } from "./copy.tsx";

interface Secret {
  what: string;
  value: string;
  /** Set for one that is too long to show, and is saved as a file of this name. */
  file: string | undefined;
}

let secrets: Secret[] = [];
const changes = new EventTarget();

function setSecrets(next: Secret[]): void {
  secrets = next;
  changes.dispatchEvent(new Event("change"));
}

function subscribe(listener: () => void): () => void {
  changes.addEventListener("change", listener);
  return () => changes.removeEventListener("change", listener);
}

export const showSecret = (what: string, value: string, file?: string): void =>
  setSecrets([{ what, value, file }, ...secrets]);

export const forgetSecrets = (): void => setSecrets([]);

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function Secrets() {
  const shown = useSyncExternalStore(subscribe, () => secrets);
  return (
    <div className="secrets" role="status">
      {shown.map(({ what, value, file }) => (
        <div key={value} className="notice good row">
          <p className="grow">
            This is {what}. Keep it now: it won't be shown again. {!file && <code>{value}</code>}
          </p>
          {file ? (
            <button type="button" onClick={() => download(file, value)}>
              Save {file}
            </button>
          ) : (
            <Copy text={value}>Copy</Copy>
          )}
          <button type="button" onClick={() => setSecrets(secrets.filter((other) => other.value !== value))}>
            I have kept it
          </button>
        </div>
      ))}
    </div>
  );
}
