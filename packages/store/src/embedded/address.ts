import { once } from "node:events";
import { lstatSync, readlinkSync, statSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { SOCKET_NAME, socketFolderIn } from "./socket-folder.ts";

export function urlOf(socketFolder: string): string {
  return `postgres://postgres@localhost:5432/postgres?host=${encodeURIComponent(socketFolder)}&sslmode=disable`;
}

/** The database that another process runs on this data folder, if one does. */
export async function findRunningDatabase(dataDir: string): Promise<string | undefined> {
  const link = socketFolderIn(dataDir);
  // A link may outlast its folder, and someone else could then make one of that name.
  const owner = statSync(link, { throwIfNoEntry: false })?.uid;
  if (owner === undefined || owner !== lstatSync(link).uid) return undefined;
  const folder = lstatSync(link).isSymbolicLink() ? readlinkSync(link) : link;
  const socket = connect(join(folder, SOCKET_NAME));
  try {
    await once(socket, "connect");
    return urlOf(folder);
  } catch {
    return undefined;
  } finally {
    socket.destroy();
  }
}
