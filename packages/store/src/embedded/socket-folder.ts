import { once } from "node:events";
import { lstatSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import type { Server } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const SOCKET_NAME = ".s.PGSQL.5432";

/** macOS allows 103 bytes, and Linux 107. */
const LONGEST_SOCKET_PATH = 103;

export interface SocketFolder {
  path: string;
  remove(): void;
}

/** Where other processes look for the socket: a folder, or a link to one. */
export const socketFolderIn = (dataDir: string): string => join(dataDir, "socket");

/**
 * Listens in a folder that only this user can enter, which is all the authentication there is. The folder is best in
 * the (locked) data folder, safe from cleaners of temporary files. It goes elsewhere if the socket's path would be too
 * long, or if that file system has no sockets, as a Windows drive under WSL hasn't.
 */
export async function listenPrivately(server: Server, dataDir?: string): Promise<SocketFolder> {
  const listenIn = (folder: string) => once(server.listen(join(folder, SOCKET_NAME)), "listening");
  const usual = dataDir && socketFolderIn(dataDir);
  if (usual && fits(usual)) {
    remove(usual);
    mkdirSync(usual, { mode: 0o700 });
    if (await listenIn(usual).catch(() => false)) return { path: usual, remove: () => remove(usual) };
  }
  const path = inTempDir();
  await listenIn(path);
  if (!usual) return { path, remove: () => remove(path) };
  remove(usual);
  try {
    symlinkSync(path, usual);
  } catch {
    // This file system has no links either. All works, except that a backup needs the server stopped.
  }
  return { path, remove: () => [usual, path].forEach(remove) };
}

function inTempDir(): string {
  const prefix = `hilltop-db-${process.pid}-`;
  const parent = fits(join(tmpdir(), `${prefix}XXXXXX`)) ? tmpdir() : "/tmp";
  removeAbandoned(parent);
  return mkdtempSync(join(parent, prefix));
}

function removeAbandoned(parent: string): void {
  for (const name of readdirSync(parent)) {
    const pid = /^hilltop-db-(\d+)-\w{6}$/.exec(name)?.[1];
    if (pid === undefined || isRunning(Number(pid))) continue;
    const path = join(parent, name);
    if (lstatSync(path, { throwIfNoEntry: false })?.uid === process.getuid?.()) remove(path);
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

function fits(folder: string): boolean {
  return Buffer.byteLength(join(folder, SOCKET_NAME)) <= LONGEST_SOCKET_PATH;
}

function remove(path: string): void {
  rmSync(path, { recursive: true, force: true });
}
