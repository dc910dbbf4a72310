import { expect, test } from "vitest";
import { startReceiver } from "../../../test/support/receiver.ts";
import { isPublicAddress } from "./addresses.ts";
import { retryDelayMs } from "./retries.ts";
import { send } from "./send.ts";

const message = (url) => ({ id: "1", url, secret: "whsec_c2VjcmV0", payload: "{}" });
const toLoopback = (_name, _options, done) => done(null, [{ address: "127.0.0.1", family: 4 }]);

// These are only classified. Nothing connects to them.
// biome-ignore format: a list
test.each([
  "127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "224.0.0.1",
  "::", "::1", "fe80::1", "fd00::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::",
])("%s is not public", (address) => {
  expect(isPublicAddress(address)).toBe(false);
});

test.each(["93.184.216.34", "::ffff:93.184.216.34", "2606:2800:220:1::1"])("%s is public", (address) => {
  expect(isPublicAddress(address)).toBe(true);
});

test("the guard judges the address that a name resolves to, before any connection", async () => {
  const { url, port, requests } = await startReceiver();
  const named = message(`http://receiver.invalid:${port}/`);
  const refused = { error: expect.stringContaining("not a public address") };
  expect(await send(named, { allowPrivate: false, lookup: toLoopback })).toEqual(refused);
  expect(await send(message(url), { allowPrivate: false })).toEqual(refused);
  expect(requests).toEqual([]);
  expect(await send(named, { allowPrivate: true, lookup: toLoopback })).toMatchObject({ statusCode: 204 });
});

test("retries start after 5 s and end after about three days", () => {
  const delays = Array.from({ length: 20 }, (_, index) => retryDelayMs(index + 1)).filter(Boolean);
  expect(delays[0]).toBe(5000);
  expect(Math.round(delays.reduce((a, b) => a + b) / 86_400_000)).toBe(3);
});

test.each([
  ["60", 60_000],
  ["Thu, 01 Jan 1970 00:02:00 GMT", 120_000],
  ["0", 5000],
  ["soon", 5000],
  ["9".repeat(400), 86_400_000],
])("Retry-After case %#", (header, expected) => {
  expect(retryDelayMs(1, header, 0)).toBe(expected);
});
