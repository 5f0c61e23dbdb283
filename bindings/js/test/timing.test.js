// Runs with different secrets must agree on every branch, selection, address and division of the
// WebAssembly. This says nothing about what an engine compiles it to.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { kem } from "codekem";
import { Machine } from "../dist/machine.js";
import code from "../dist/wasm/core.js";
import { scratch } from "./common.js";

const folder = scratch();

/** Instructions, the types of their last operands, and how many of those must be public. */
const WATCHED = [
  [/^(if|br_if|br_table|select|call_indirect|memory\.grow)\b/, "i32", 1],
  [/^v128\.(store|load\d+_lane)/, "i32 v128", 1],
  [/^\w+\.load/, "i32", 1],
  [/^memory\.(copy|fill)/, "i32 i32 i32", 3],
  ...["i32", "i64", "f32", "f64"].map((type) => [RegExp(`^${type}\\.store`), `i32 ${type}`, 1]),
  ...["i32", "i64"].map((type) => [RegExp(`^${type}\\.(div|rem)`), `${type} ${type}`, 2]),
];

/** A function that passes its operands through, and mixes the public ones into the trace. */
function watcher([, operands, count], index) {
  const types = operands.split(" ");
  const mixes = types.slice(0, count).map((type, at) => {
    const operand = type === "i32" ? `(i64.extend_i32_u (local.get ${at}))` : `(local.get ${at})`;
    const sum = `(i64.add (i64.rotl (global.get $trace) (i64.const 23)) ${operand})`;
    return `(global.set $trace (i64.mul ${sum} (i64.const 0x9e3779b97f4a7c15)))`;
  });
  const body = [...mixes, ...types.map((_, at) => `(local.get ${at})`)].join(" ");
  return `(func $watch${index} (param ${operands}) (result ${operands}) ${body})`;
}

function wabt(program, input) {
  const file = join(folder, "input");
  writeFileSync(file, input);
  execFileSync(program, [file, "--output", `${file}.out`]);
  return readFileSync(`${file}.out`);
}

/** The same module, with a digest of all that is watched in its global `trace`. */
function traced(binary) {
  const lines = wabt("wasm2wat", binary).toString().trimEnd().slice(0, -1).split("\n");
  const watched = lines.map((line) => {
    const instruction = line.trimStart();
    const index = WATCHED.findIndex(([pattern]) => pattern.test(instruction));
    return index < 0 ? instruction : `call $watch${index} ${instruction}`;
  });
  const trace = '(global $trace (export "trace") (mut i64) (i64.const 0))';
  const text = [...watched, trace, ...WATCHED.map(watcher), ")"].join("\n");
  return new WebAssembly.Module(wabt("wat2wasm", text));
}

test("planted leaks are found", () => {
  for (const [body, leaks] of [
    ["(if (local.get 0) (then nop))", true],
    ["(drop (select (i32.const 1) (i32.const 2) (local.get 0)))", true],
    ["(drop (i32.load8_u (local.get 0)))", true],
    ["(v128.store (local.get 0) (v128.const i64x2 0 0))", true],
    ["(drop (i32.rem_u (local.get 0) (i32.const 3)))", true],
    ["(memory.fill (i32.const 0) (i32.const 0) (local.get 0))", true],
    ["(i32.store (i32.const 8) (local.get 0))", false],
  ]) {
    const source = `(module (memory 1) (func (export "run") (param i32) ${body}))`;
    const module = traced(wabt("wat2wasm", source));
    const [first, second] = [0, 1].map((secret) => {
      const { run, trace } = new WebAssembly.Instance(module).exports;
      run(secret);
      return trace.value;
    });
    assert.equal(first !== second, leaks, body);
  }
});

const module = traced(Buffer.from(code, "hex"));

/** The trace of a key's second use, on a new machine. The first use expands the key. */
function traceOf(t, operation, key, ...input) {
  const instances = t.mock.method(WebAssembly, "Instance");
  const machine = new Machine(module);
  const { trace } = instances.mock.calls[0].result.exports;
  instances.mock.restore();
  const values = [Buffer.from("id"), Buffer.from(key.scheme), key.toBytes(), ...input];
  machine.call(operation, ...values);
  trace.value = 0n;
  machine.call(operation, ...values);
  assert.notEqual(trace.value, 0n);
  return trace.value;
}

for (const scheme of [
  "hqc-1",
  "hqc-3",
  "hqc-5",
  "bike-1",
  "bike-5",
  "mceliece348864pcf",
  "mceliece6960119f",
]) {
  test(`no secret shows in the trace of ${scheme}`, (t) => {
    const keys = [0, 1].map(() => kem.SecretKey.generate(scheme));
    const valid = keys.map((key) => key.publicKey().encapsulate().ciphertext);
    const ciphertexts = [...valid, valid[0].with(0, valid[0][0] ^ 1)];
    const traces = keys.flatMap((key) =>
      ciphertexts.map((it) => traceOf(t, "decapsulate", key, it)),
    );
    assert.equal(new Set(traces).size, 1);
    // Classic McEliece rejects some of its draws, in public.
    if (!scheme.startsWith("mceliece")) {
      const sent = keys.map((key) => traceOf(t, "encapsulate", key.publicKey()));
      assert.equal(sent[0], sent[1]);
    }
  });
}
