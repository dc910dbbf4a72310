// JSON as people read it: in a list of moves, and in the staff's log.

/** Such as `rope: -170; efforts: 3, 5`. A list or an object within a list keeps its brackets. */
export function plainValue(value: unknown, nameOf = (key: string) => key): string {
  if (value === null || value === undefined) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return `${value}`;
  if (Array.isArray(value))
    return (
      value
        .map((item) =>
          item && typeof item === "object" ? `(${plainValue(item, nameOf)})` : plainValue(item),
        )
        .join(", ") || "none"
    );
  return Object.entries(value)
    .map(([key, own]) => `${nameOf(key)}: ${plainValue(own, nameOf)}`)
    .join("; ");
}

/** What a member of staff has set. What they had expected to find is left out. */
export function plainDetails(details: unknown, nameOf?: (key: string) => string): string {
  const { expected: _, settings, description, ...rest } = Object(details);
  const { options, ...plain } = Object(settings);
  return plainValue(
    { ...rest, ...(description !== undefined && { description: "changed" }), ...plain, ...options },
    nameOf,
  );
}
