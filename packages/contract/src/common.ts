import { z } from "zod";

export const Id = z.uuid();
export const Timestamp = z.iso.datetime({ offset: true });

/** A time that a request may set. */
export const Moment = Timestamp.refine(
  (text) => Date.parse(text) >= 0 && new Date(text).getUTCFullYear() <= 9999,
  "must be in the years 1970 to 9999",
);

/** The largest number that Postgres takes for an `integer`. */
export const Ordinal = z.coerce.number().int().min(1).max(2_147_483_647);

const CONTROL_OR_DIRECTION = /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u;
/** Characters that show nothing. The numbered ones are letters and symbols whose shape is blank. */
const BLANK =
  /[\p{Z}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800\ufffc\u{13441}\u{13442}\u{16fe4}\u{1d159}]/gu;

/** A name without case and compatibility forms. Two names with one key are the same name. */
export const nameKeyOf = (name: string): string =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(BLANK, (blank) => (blank === " " ? blank : ""));

/** An accent alone shows next to nothing too. */
const isVisible = (text: string): boolean => /\P{M}/u.test(text.replace(BLANK, ""));

/** Text that Postgres can store as it is. */
export const storableText = (maxLength: number) =>
  z
    .string()
    .max(maxLength)
    .refine((text) => !text.includes("\0"), { error: "must not contain a NUL character", abort: true })
    .refine((text) => text.isWellFormed(), "must not contain a lone surrogate");

export const oneLine = (maxLength: number) =>
  storableText(maxLength)
    .trim()
    .refine(isVisible, "must not be blank")
    .refine((text) => !CONTROL_OR_DIRECTION.test(text), "must be one line without control characters");

export const Name = oneLine(80);

export const Markdown = storableText(20_000).describe("Markdown. HTML in it is shown as text.");

export const PageQuery = z.strictObject({
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  cursor: z
    .string()
    .regex(/^\d{1,15}(\.\d{1,9})?$/, "must be the `next` of an earlier page")
    .optional(),
});
export type PageQuery = z.infer<typeof PageQuery>;

export const Search = oneLine(80)
  .optional()
  .describe("Only those whose name, or whose author's, has this, in any letter case.");

export const pageOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), next: z.string().nullable() });

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

/** RFC 9457. Named so that it isn't taken for a version's `problem`. */
export const ApiError = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string(),
    errors: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
  })
  .meta({ id: "Error" });
export type ApiError = z.infer<typeof ApiError>;

/** A request that the rules of the API or of the contest turn down. The message is for the user. */
export class Refusal extends Error {
  override name = "Refusal";
  readonly status: number;
  readonly field: string | undefined;

  constructor(status: number, message: string, field?: string) {
    super(message);
    this.status = status;
    this.field = field;
  }
}
