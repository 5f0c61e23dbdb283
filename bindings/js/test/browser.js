// Chromium, and the page as a person works it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { variable } from "./common.js";

export const browser = await chromium.launch({ executablePath: variable("CHROMIUM") });
after(() => browser.close());

/** Opens the page from the disk. The test fails if it logs an error or makes a request. */
export async function openPage(t, options = {}) {
  const page = await browser.newPage(options);
  const url = pathToFileURL(variable("CODEKEM_PAGE")).href;
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on(
    "request",
    (it) => it.url() === url || it.url().startsWith("blob:") || faults.push(it.url()),
  );
  page.setDefaultTimeout(120_000);
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);

  const panel = page.getByRole("tabpanel");
  return {
    page,
    panel,
    faults,
    tab: (name) => page.getByRole("tab", { name }).click(),
    press: (name) => panel.getByRole("button", { name, exact: true }).click(),
    choose: (label, files) => panel.getByLabel(label).setInputFiles(files),
    type: (label, text) => panel.getByLabel(label).fill(text),
    /** Waits for the work to end, and gives its headline. */
    headline: () => panel.locator(".outcome h2", { hasNotText: "…" }).textContent(),
    async save(name, folder) {
      const download = page.waitForEvent("download");
      await panel.getByRole("link", { name }).click();
      await (await download).saveAs(join(folder, (await download).suggestedFilename()));
      return (await download).suggestedFilename();
    },
  };
}

export const named = (name, bytes) => ({ name, mimeType: "", buffer: Buffer.from(bytes) });
