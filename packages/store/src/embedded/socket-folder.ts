import { lstatSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const SOCKET_NAME = ".s.PGSQL.5432";

/** macOS allows 103 bytes, and Linux 107. */
const LONGEST_SOCKET_PATH = 103;

export interface SocketFolder {
  path: string;
  socket: string;
  remove(): void;
}

/**
 * A folder that only this user can enter, which is all the authentication there is. It is in the (locked)
 * data folder, safe from cleaners of temporary files, unless that makes the socket's path too long.
 */
export function makeSocketFolder(dataDir?: string): SocketFolder {
  const preferred = dataDir && socketFolderIn(dataDir);
  const path = preferred ? makeAfresh(preferred) : inTempDir();
  return { path, socket: join(path, SOCKET_NAME), remove: () => remove(path) };
}

export function socketFolderIn(dataDir: string): string | undefined {
  const path = join(dataDir, "socket");
  return fits(path) ? path : undefined;
}

function makeAfresh(path: string): string {
  remove(path);
  mkdirSync(path, { mode: 0o700 });
  return path;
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
