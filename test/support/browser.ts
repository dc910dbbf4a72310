import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";

/** The path of the first of these programs that is installed. Under `TEST_NO_SKIPS=1` one must be. */
export function findBrowser(...names) {
  const path = names
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);
  if (!path && process.env.TEST_NO_SKIPS) throw new Error(`${names[0]} is not installed.`);
  if (!path) console.warn(`Skipping the tests that need ${names[0]}.`);
  return path;
}

/** Null where there is no Chromium. `TEST_BROWSER` may give its path. */
export async function startBrowser() {
  const executablePath =
    process.env.TEST_BROWSER ?? findBrowser("google-chrome", "chromium", "chromium-browser");
  if (!executablePath) return null;
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  afterAll(() => browser.close());

  /** A visitor's own tab. The test fails on a script error, a breach of the policy or an outside request. */
  return async (baseURL, options = {}) => {
    const context = await browser.newContext({
      baseURL,
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    context.setDefaultTimeout(Number(process.env.TEST_PAGE_MS ?? 60_000));
    const troubles = [];
    context.on("weberror", (failure) => troubles.push(failure.error().message));
    context.on(
      "console",
      (message) => /Content Security Policy/.test(message.text()) && troubles.push(message.text()),
    );
    context.on(
      "request",
      (request) =>
        /^(blob:|file:)/.test(request.url()) ||
        request.url().startsWith(baseURL) ||
        troubles.push(request.url()),
    );
    onTestFinished(async () => {
      await context.close();
      expect(troubles).toEqual([]);
    });
    return context.newPage();
  };
}

export async function expectAccessible(page) {
  await expect.poll(() => page.locator(".loading").count()).toBe(0);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(
    serious.map(({ id, nodes }) => `${page.url()} ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
  ).toEqual([]);
  expect(
    await page.evaluate("document.documentElement.scrollWidth <= innerWidth"),
    `${page.url()} fits`,
  ).toBe(true);
}

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const link = (scope, name) => scope.getByRole("link", { name, exact: true });
export const region = (scope, name) => scope.getByRole("region", { name, exact: true });
export const sees = (scope, text) => scope.getByText(text).first().waitFor();
export const editorOf = (page) => page.getByRole("textbox", { name: /^Source of/ });

export async function signIn(page, token) {
  await page.goto("/account");
  await page.getByLabel(/^Token/).fill(token);
  await button(page, "Sign in").click();
  await page.getByRole("button", { name: /^Sign out/ }).waitFor();
}

/** Replaces what is in the editor. Typing would have it close each bracket by itself. */
export async function paste(page, text) {
  await page.evaluate((source) => navigator.clipboard.writeText(source), text);
  await editorOf(page).press("ControlOrMeta+a");
  await editorOf(page).press("ControlOrMeta+v");
}

/** Presses a button that asks first, fills in the fields by their labels, and goes ahead. */
export async function confirm(scope, name, fields = {}) {
  await button(scope, `${name}…`).click();
  const dialog = scope.getByRole("dialog");
  for (const [label, text] of Object.entries(fields)) await dialog.getByLabel(label).fill(text);
  await button(dialog, name).click();
  await dialog.waitFor({ state: "detached" });
}
