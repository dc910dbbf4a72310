import { useState } from "react";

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
