// Turns what was dropped or picked into files whose names are their paths.

const named = (file: File, path: string): File => new File([file], path);

/** A folder such as `.git` is no part of a bot, and may be far larger than an upload can be. */
const isSkipped = (folder: string): boolean => folder.startsWith(".");

/** The paths leave out the picked folder's own name. */
export function filesOfFolder(files: readonly File[]): File[] {
  return files.flatMap((file) => {
    const parts = file.webkitRelativePath.split("/").slice(1);
    return parts.slice(0, -1).some(isSkipped) ? [] : named(file, parts.join("/"));
  });
}

/** It must be called during the drop event, after which the browser takes the items away. */
export async function filesOfDrop({ items, files }: DataTransfer): Promise<File[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return [...files];
  const top = entries.length === 1 ? await childrenOf(entries[0] as FileSystemDirectoryEntry) : entries;
  return filesUnder(top, "");
}

async function filesUnder(entries: FileSystemEntry[], folder: string): Promise<File[]> {
  const found = entries.map(async (entry) => {
    const path = folder + entry.name;
    if (entry.isFile)
      return named(await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)), path);
    return isSkipped(entry.name)
      ? []
      : filesUnder(await childrenOf(entry as FileSystemDirectoryEntry), `${path}/`);
  });
  return (await Promise.all(found)).flat();
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const [reader, children] = [folder.createReader(), [] as FileSystemEntry[]];
  // A reader gives a hundred entries at a time, and then none.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) return children;
    children.push(...batch);
  }
}

export const hasFolder = ({ items }: DataTransfer): boolean =>
  [...items].some((item) => item.webkitGetAsEntry()?.isDirectory);
