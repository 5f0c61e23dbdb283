import assert from "node:assert/strict";
import { test } from "node:test";
import { InvalidInput, defaultScheme, kem, schemes } from "codekem";
import { inCrate, noise, text } from "./common.js";

test("the table gives the real lengths", () => {
  assert.equal(defaultScheme(), "hqc-1");
  const row = schemes().find(({ name }) => name === "bike-3");
  const key = kem.SecretKey.fromSeed(row.name, noise(row.seedLength));
  assert.deepEqual([row.trust, row.category], ["caution", 3]);
  assert.equal(key.toBytes().length, row.secretKeyLength);
  assert.equal(key.publicKey().toBytes().length, row.publicKeyLength);
  assert.equal(key.publicKey().encapsulate().ciphertext.length, row.ciphertextLength);
});

test("standard key files are read, and written back the same", () => {
  const file = (name) => new Uint8Array(inCrate(`codekem/tests/fixtures/v1-hqc-1.${name}`));
  const secret = kem.SecretKey.fromPkcs8(text(file("pkcs8.pem")));
  assert.deepEqual(secret.toPkcs8("der"), file("pkcs8.der"));
  assert.equal(kem.SecretKey.fromPkcs8(file("pkcs8.der")).toPkcs8(), text(file("pkcs8.pem")));
  assert.deepEqual(secret.publicKey().toSpki("der"), file("spki.der"));
  assert.equal(kem.PublicKey.fromSpki(file("spki.der")).toSpki(), text(file("spki.pem")));
});

test("bad input names its cause, and the key still works", () => {
  const key = kem.SecretKey.generate("hqc-1");
  for (const [attempt, code, message] of [
    [() => kem.SecretKey.generate("hqc-2"), "unsupported", /hqc-2/],
    [() => kem.SecretKey.fromSeed("hqc-1", noise(3)), "invalid-input", /\b3\b/],
    [() => kem.PublicKey.fromBytes("hqc-3", key.publicKey().toBytes()), "invalid-input", /2241/],
    [() => kem.PublicKey.fromSpki(key.toPkcs8()), "invalid-input", /secret/],
    [() => key.decapsulate(new Uint8Array()), "invalid-input", /4433/],
    [() => key.toPkcs8("DER"), "invalid-input", /"der"/],
  ]) {
    assert.throws(attempt, InvalidInput);
    assert.throws(attempt, { code, message });
  }
  assert.throws(() => key.decapsulate("text"), TypeError);
  assert.throws(() => kem.SecretKey.generate(), TypeError);
  assert.throws(() => new kem.PublicKey(noise(2241)), TypeError);
  const { ciphertext, sharedSecret } = key.publicKey().encapsulate();
  assert.deepEqual(key.decapsulate(ciphertext), sharedSecret);
});
