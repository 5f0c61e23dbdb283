// NIST's known answers, by the digests that the Rust library's tests pin.

import assert from "node:assert/strict";
import { createCipheriv, createHash } from "node:crypto";
import { test } from "node:test";
import { kem, schemes } from "codekem";
import { inCrate, sha256 } from "./common.js";

/** AES-256 CTR_DRBG, as a function that fills bytes. */
function generator(seed) {
  let state = Buffer.alloc(48);
  const step = (length, input = Buffer.alloc(48)) => {
    // The counter goes up before its first use.
    const start = 16 + 16 * Math.ceil(length / 16);
    const cipher = createCipheriv("aes-256-ctr", state.subarray(0, 32), state.subarray(32));
    const stream = cipher.update(Buffer.concat([Buffer.alloc(start), input]));
    state = stream.subarray(start);
    return stream.subarray(16, 16 + length);
  };
  step(0, seed);
  return (bytes) => (bytes.set(step(bytes.length)), bytes);
}

/** Checks all of a scheme's records or its first two, and the rejections of damaged ciphertexts. */
function checkAnswers(t, scheme, isWhole) {
  const lines = inCrate("codekem/tests/known-answers.txt").toString().split("\n");
  const line = lines.find((it) => it.startsWith(`${scheme} `));
  const [, count, all, first, flips, rejected] = line.split(" ");
  const [records, rejections] = [createHash("sha256"), createHash("sha256")];
  const nextSeed = generator(Uint8Array.from({ length: 48 }, (_, index) => index));
  let fill;
  t.mock.method(crypto, "getRandomValues", (bytes) => fill(bytes));

  for (let record = 0; record < (isWhole ? Number(count) : 2); record++) {
    fill = generator(nextSeed(Buffer.alloc(48)));
    const made = kem.SecretKey.generate(scheme);
    const { ciphertext, sharedSecret } = made.publicKey().encapsulate();
    for (const part of [made.publicKey().toBytes(), made.toBytes(), ciphertext]) {
      records.update(sha256(part));
    }
    records.update(sharedSecret);
    const key = kem.SecretKey.fromBytes(scheme, made.toBytes());
    assert.deepEqual(key.decapsulate(ciphertext), sharedSecret);
    for (const at of record < 2 ? flips.split(",") : []) {
      rejections.update(key.decapsulate(ciphertext.with(at, ciphertext[at] ^ 1)));
    }
  }
  assert.equal(records.digest("hex"), isWhole ? all : first);
  assert.equal(rejections.digest("hex"), rejected);
}

for (const { name } of schemes()) {
  test(`the known answers of ${name}`, (t) => checkAnswers(t, name, /^hqc|^bike-1/.test(name)));
}
