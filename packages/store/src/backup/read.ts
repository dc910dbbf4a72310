import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { knownMigrations } from "../db/migrate.ts";
import { BackupError, Ending, FORMAT, Header, type Row, Signature, Table } from "./format.ts";

const NEWLINE = 10;
const HEADER_BYTES = 2 ** 20;
/** Far more than any row of ours, and less than the longest string. */
const ROW_BYTES = 2 ** 28;
const BATCH_BYTES = 2 ** 20;

export type Part = Header | Ending | (Table & { rows: Row[] });

/** Reads the whole file, so that a bad one is refused before a database is touched. */
export async function checkBackup(path: string): Promise<Header> {
  let header: Header | undefined;
  for await (const part of readBackup(path)) if ("migrations" in part) header = part;
  return header as Header;
}

/** The header, then each table in one or more batches of rows, then the ending. */
export async function* readBackup(path: string): AsyncGenerator<Part> {
  let header: Header | undefined;
  let batch: (Table & { rows: Row[] }) | undefined;
  let ending: Ending | undefined;
  let bytes = 0;
  try {
    for await (const line of linesIn(path)) {
      const value: unknown = JSON.parse(line);
      if (ending) throw new Error("There is more after the ending.");
      if (!header) {
        header = parseHeader(value, path);
        yield header;
      } else if (batch && isRow(value, batch)) {
        batch.rows.push(value);
        bytes += line.length;
        if (bytes < BATCH_BYTES) continue;
        bytes = 0;
        yield { ...batch, rows: batch.rows.splice(0) };
      } else {
        if (batch) yield batch;
        ending = Ending.safeParse(value).data;
        batch = ending ? undefined : { ...Table.parse(value), rows: [] };
      }
    }
  } catch (error) {
    throw explain(error as NodeJS.ErrnoException, path, header !== undefined);
  }
  if (!ending) throw header ? cutShort(path) : foreign(path);
  yield ending;
}

function isRow(value: unknown, { columns }: Table): value is Row {
  const isValue = (each: unknown): boolean => each === null || typeof each === "string";
  return Array.isArray(value) && value.length === columns.length && value.every(isValue);
}

function parseHeader(value: unknown, path: string): Header {
  const newer = (sign: string): BackupError =>
    new BackupError(
      `${path} was written by a newer Hilltop (it has ${sign}). Upgrade Hilltop to restore it.`,
    );
  const { format } = Signature.parse(value);
  if (format > FORMAT) throw newer(`format ${format}`);
  const header = Header.parse(value);
  const known = knownMigrations();
  const unknown = header.migrations.find((name, index) => name !== known[index]);
  if (unknown !== undefined) throw newer(`the migration ${unknown.slice(0, 100)}`);
  return header;
}

const foreign = (path: string) => new BackupError(`${path} is not a Hilltop backup.`);
const cutShort = (path: string) => new BackupError(`${path} is cut short: the end of the backup is missing.`);

function explain(error: NodeJS.ErrnoException, path: string, hasHeader: boolean): BackupError {
  if (error instanceof BackupError) return error;
  if (error.code === "ENOENT") return new BackupError(`There is no file ${path}.`);
  if (error.syscall) return new BackupError(`Could not read ${path} (${error.code}).`);
  if (error.code === "Z_BUF_ERROR") return cutShort(path);
  const isDamaged = hasHeader || (error.code === "Z_DATA_ERROR" && !error.message.includes("header check"));
  return isDamaged ? new BackupError(`${path} is damaged.`, { cause: error }) : foreign(path);
}

/** Unlike readline, this bounds a line, and ends none at U+2028. */
async function* linesIn(path: string): AsyncGenerator<string> {
  // An error reaches the loop through the last stream.
  const chunks = pipeline(createReadStream(path), createGunzip({ chunkSize: 2 ** 18 }), () => {});
  const pieces: Buffer[] = [];
  let [bytes, limit] = [0, HEADER_BYTES];
  for await (let chunk of chunks as AsyncIterable<Buffer>) {
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE)) {
      yield Buffer.concat([...pieces.splice(0), chunk.subarray(0, end)]).toString();
      [chunk, bytes, limit] = [chunk.subarray(end + 1), 0, ROW_BYTES];
    }
    pieces.push(chunk);
    bytes += chunk.length;
    if (bytes > limit) throw new Error("A line is too long.");
  }
}
