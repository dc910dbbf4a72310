import { expect, test } from "vitest";
import { shareReads } from "./share-reads.ts";

test("callers share a read, but never one that began before them", async () => {
  const reads = [];
  const read = shareReads(() => reads[reads.push(Promise.withResolvers()) - 1].promise);
  const first = read("key");
  await expect.poll(() => reads.length).toBe(1);
  const later = [read("key"), read("key")];
  reads[0].reject(new Error("The database is away."));
  await expect(first).rejects.toThrow("away");
  await expect.poll(() => reads.length).toBe(2);
  reads[1].resolve("fresh");
  expect(await Promise.all(later)).toEqual(["fresh", "fresh"]);
});
