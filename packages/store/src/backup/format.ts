/**
 * A backup is gzipped lines of JSON: a header, each table followed by its rows, and the sequences, which end it.
 * A row is a list of values as Postgres prints them, so no value passes through a JavaScript number or date.
 */
import { z } from "zod";

export const FORMAT = 1;

/** A file that can't be restored, or a database that can't take it. The message is for the host. */
export class BackupError extends Error {
  override name = "BackupError";
}

/** The start of the header in every format, present and future. */
export const Signature = z.object({ hilltop: z.literal("backup"), format: z.int() });
export const Header = Signature.extend({
  createdAt: z.iso.datetime(),
  migrations: z.array(z.string()).min(1),
});
export type Header = z.infer<typeof Header>;

export const Table = z.strictObject({ table: z.string(), columns: z.array(z.string()) });
export type Table = z.infer<typeof Table>;

export type Row = (string | null)[];

export const Ending = z.strictObject({ sequences: z.record(z.string(), z.string()) });
export type Ending = z.infer<typeof Ending>;

/** Makes the text of every value exact, and the same whatever the server's defaults are. A hidden row is an error. */
export const SETTINGS = `
  set local extra_float_digits = 3;
  set local datestyle = 'ISO, YMD';
  set local intervalstyle = 'postgres';
  set local timezone = 'UTC';
  set local bytea_output = 'hex';
  set local row_security = off;
  set local statement_timeout = 0;
  set local idle_in_transaction_session_timeout = 0`;

/** The number of rows, by table. */
export type Counts = Map<string, number>;
