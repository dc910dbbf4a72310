const TONES: Record<string, string> = {
  ...{ ranked: "good", open: "good", delivered: "good" },
  ...{ building: "busy", playing: "busy", pending: "busy" },
  ...{ rejected: "bad", disqualified: "bad", banned: "bad", failed: "bad", disabled: "bad" },
};

export function Badge({ children }: { children: string }) {
  return <span className={`badge ${TONES[children] ?? ""}`}>{children}</span>;
}
