import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { LIMITS, Refusal, type UploadLimits } from "@hilltop/contract";
import { extract } from "tar-stream";
import { isJunk, parsePath } from "./paths.ts";
import { requireFewFiles, type UploadedFile } from "./zip.ts";

const isGzip = (content: Uint8Array): boolean => content[0] === 0x1f && content[1] === 0x8b;

export function isTar({ path, content }: UploadedFile): boolean {
  return /\.(tgz|tar|tar\.gz)$/i.test(path) || isGzip(content);
}

/** A tar has no index to judge it by, so the limit on its unpacked size counts the files that are dropped too. */
export async function untar(
  { path, content }: UploadedFile,
  { unpackedBytes }: UploadLimits,
): Promise<UploadedFile[]> {
  try {
    const entries = extract();
    entries.end(
      isGzip(content)
        ? await promisify(gunzip)(content, { maxOutputLength: unpackedBytes })
        : Buffer.from(content),
    );
    const files: UploadedFile[] = [];
    let count = 0;
    for await (const entry of entries) {
      if (++count > LIMITS.archiveEntries)
        throw new Refusal(413, `The archive has more than ${LIMITS.archiveEntries} entries.`, "file");
      const { name, type } = entry.header;
      const content = await buffer(entry);
      const path = type === "directory" ? undefined : parsePath(name);
      if (path === undefined || isJunk(path)) continue;
      if (type !== "file")
        throw new Refusal(
          400,
          `${path} in the archive is a link or a device. Put the file itself there.`,
          "file",
        );
      requireFewFiles(files.push({ path, content }));
    }
    return files;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE")
      throw new Refusal(413, `The archive unpacks to more than ${unpackedBytes} bytes.`, "file");
    throw new Refusal(400, `${path} is not a valid tar archive: ${(error as Error).message}`, "file");
  }
}
