import { expect, test } from "vitest";
import { PageCache, shareReads } from "./read-cache.ts";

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

test("the oldest pages make room", () => {
  const cache = new PageCache(25);
  for (const key of "abc") cache.add(key, { body: Buffer.alloc(10) });
  expect([..."abc"].map((key) => cache.get(key) !== undefined)).toEqual([false, true, true]);
});
