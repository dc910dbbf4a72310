import type { Page, PageQuery } from "@hilltop/contract";
import type { SelectQueryBuilder } from "kysely";

export function cursorValue({ cursor }: Pick<PageQuery, "cursor">): number | undefined {
  return cursor === undefined ? undefined : Number.parseInt(cursor, 10);
}

/** For short lists, and those that grow at the end only. The query must be ordered. */
export async function pageByOffset<Schema, Table extends keyof Schema, Row, Item>(
  query: SelectQueryBuilder<Schema, Table, Row>,
  page: PageQuery,
  toItem: (row: Row) => Item,
): Promise<Page<Item>> {
  const offset = cursorValue(page) ?? 0;
  const rows = (await query
    .offset(offset)
    .limit(page.limit + 1)
    .execute()) as Row[];
  const next = rows.length > page.limit ? String(offset + page.limit) : null;
  return { items: rows.slice(0, page.limit).map(toItem), next };
}

/** Makes a page of up to `limit + 1` rows that were read from the cursor's serial on. */
export function pageBySerial<Row extends { serial: number }>(rows: Row[], { limit }: PageQuery): Page<Row> {
  return { items: rows.slice(0, limit), next: rows[limit]?.serial.toString() ?? null };
}

export function pageOfArray<Item>(all: readonly Item[], page: PageQuery): Page<Item> {
  const start = cursorValue(page) ?? 0;
  const end = start + page.limit;
  return { items: all.slice(start, end), next: end < all.length ? String(end) : null };
}
