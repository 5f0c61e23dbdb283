import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openPage } from "../browser.js";
import { noise, programsIn, scratch } from "../common.js";

test("the page encrypts and decrypts a gibibyte, and the command agrees", async (t) => {
  const folder = scratch();
  const [[codekem], path] = [programsIn(folder), (name) => join(folder, name)];
  const isOriginal = (name) => execFileSync("cmp", [path("original"), path(name)]);
  const piece = noise(2 ** 24 + 1);
  for (let count = 0; count < 64; count++) {
    appendFileSync(path("large"), piece);
  }
  codekem("keygen -o bob");

  const { page, tab, choose, press, save, headline } = await openPage(t);
  await tab("Encrypt");
  await choose("Choose a file", path("large"));
  await choose("public keys or drop", path("bob.pub"));
  await press("Encrypt");
  assert.equal(await headline(), "Encrypted");
  await save("Save the file", folder);
  renameSync(path("large"), path("original"));
  codekem("decrypt -i bob.key -o by-command large.age");
  isOriginal("by-command");

  // A private window, as this one is, holds 2 GiB in all. So a second result is refused by name.
  const decrypt = async () => {
    await tab("Decrypt");
    await choose("the encrypted file", path("large.age"));
    await choose("your key file", path("bob.key"));
    await press("Decrypt");
    return headline();
  };
  assert.equal(await decrypt(), "The file is too large");
  await page.reload();
  assert.equal(await decrypt(), "Decrypted and intact");
  isOriginal(await save("Save the file", folder));
});
