function normalize(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/") || ".";
}

/** The scratch folder is both the root and the working folder, so every path comes out relative to it. */
export const path = {
  sep: "/",
  normalize,
  join: (...parts: string[]): string => normalize(parts.join("/")),
  resolve: (...parts: string[]): string => normalize(parts.join("/")),
  dirname: (file: string): string => normalize(`${file}/..`),
  basename: (file: string): string => normalize(file).replace(/.*\//, ""),
};
