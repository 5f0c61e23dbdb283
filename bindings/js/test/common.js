// What the tests share. `cargo xtask test js` sets the variables that they need.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const text = (bytes) => Buffer.from(bytes).toString();
export const sha256 = (bytes) => createHash("sha256").update(bytes).digest();
export const inCrate = (path) => readFileSync(join(root, "../../crates", path));

/** Bytes that look random, and are the same in every run. */
export const noise = (outputLength) => createHash("shake128", { outputLength }).digest();

export function variable(name) {
  assert(process.env[name], `set ${name}, or run cargo xtask test js`);
  return process.env[name];
}

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "codekem-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}

function run(folder, program, args, input) {
  const PATH = `${variable("CODEKEM_PROGRAMS")}:${variable("STOCK_AGE")}:${process.env.PATH}`;
  const options = { cwd: folder, input, env: { PATH }, maxBuffer: 2 ** 26, stdio: "pipe" };
  return execFileSync(program, args.split(" "), options);
}

/** The command, stock age and its key generator, as functions that run in a folder. */
export function programsIn(folder) {
  return ["codekem", "age", "age-keygen"].map((name) => run.bind(null, folder, name));
}

/** All that a stream gives for these pieces of input. */
export async function through(stream, pieces) {
  const output = ReadableStream.from(pieces).pipeThrough(stream);
  return Buffer.from(await new Response(output).arrayBuffer());
}

export function* cut(bytes, size) {
  for (let start = 0; start < bytes.length; start += size) {
    yield bytes.subarray(start, start + size);
  }
}
