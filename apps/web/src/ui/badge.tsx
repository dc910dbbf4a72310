const TONES: Record<string, string> = {
  ...{ ranked: "good", open: "good", delivered: "good", best: "good" },
  ...{ building: "busy", playing: "busy", pending: "busy", worst: "busy" },
  ...{
    rejected: "bad",
    disqualified: "bad",
    banned: "bad",
    failed: "bad",
    disabled: "bad",
    suspended: "bad",
    fault: "bad",
  },
};

export function Badge({ children }: { children: string }) {
  return <span className={`badge ${TONES[children] ?? ""}`}>{children}</span>;
}
