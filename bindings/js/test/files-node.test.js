import assert from "node:assert/strict";
import { test } from "node:test";
import * as files from "codekem/files";
import { testFiles } from "./files.js";

test("Node gets the entry point with its own cipher", () => {
  assert.match(import.meta.resolve("codekem/files"), /node\.js$/);
});
testFiles(files);
