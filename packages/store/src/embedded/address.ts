import { once } from "node:events";
import { connect } from "node:net";
import { join } from "node:path";
import { SOCKET_NAME, socketFolderIn } from "./socket-folder.ts";

export function urlOf(socketFolder: string): string {
  return `postgres://postgres@localhost:5432/postgres?host=${encodeURIComponent(socketFolder)}&sslmode=disable`;
}

/** The database that another process runs on this data folder, unless its socket had to go elsewhere. */
export async function findRunningDatabase(dataDir: string): Promise<string | undefined> {
  const folder = socketFolderIn(dataDir);
  if (folder === undefined) return undefined;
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
