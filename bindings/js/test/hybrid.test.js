import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { CodekemError, DecryptionError, Identity, InvalidInput, Recipient, kem } from "codekem";
import { call, machine } from "../dist/core.js";
import { inCrate, noise, text } from "./common.js";

const fixture = (name) => inCrate(`codekem/tests/fixtures/${name}`);
const works = (key) => assert.equal(text(key.open(key.recipient().seal("still"))), "still");

test("messages of format version 1 open", () => {
  for (const name of ["v1", "v1-hqc", "v1-bike"]) {
    const identity = Identity.fromBytes(fixture(`${name}.identity`));
    const opened = identity.open(fixture(`${name}.sealed`), { context: "fixture" });
    assert.equal(text(opened), "Format version 1.\n");
  }
  const recipient = Recipient.fromBytes(fixture("v1-hqc.recipient"));
  const identity = Identity.fromBytes(fixture("v1-hqc.identity"));
  assert.equal(text(identity.open(recipient.seal("żółw"))), "żółw");
});

test("a seed gives the Rust library's key", () => {
  const [bytes, fingerprint] = text(fixture("v1-fingerprints.txt")).split(/\s/);
  const identity = Identity.fromSeed("hqc-1", Buffer.from(bytes.slice(-64), "hex"));
  assert.equal(Buffer.from(identity.toBytes()).toString("hex"), bytes);
  assert.equal(identity.recipient().fingerprint, fingerprint);
});

test("keys are read as people save and paste them", () => {
  const [secret, line] = ["key", "pub"].map((it) =>
    text(inCrate(`files/tests/fixtures/v1-hqc.${it}`)),
  );
  for (const form of [secret, `\ufeff${secret}`, secret.replaceAll("\n", " \r\n")]) {
    assert.equal(Identity.fromText(form).recipient().toText(), line.trim());
  }
  for (const form of [`# Bob\n${line}`, line.replace(/.{72}/g, "$&\r\n"), `  "${line.trim()}"`]) {
    assert.equal(Recipient.fromText(form).toText(), line.trim());
  }
  assert.throws(() => Recipient.fromText(secret), /is a secret key/);
  assert.throws(() => Identity.fromText(line), /is a public key/);
  assert.throws(() => Recipient.fromText(line + line), /2 keys/);
  assert.throws(() => Recipient.fromText(line.slice(0, 900)), InvalidInput);
  assert.throws(() => Recipient.fromText(""), /no key/);
});

test("any view of bytes stands for just those bytes", () => {
  const [identity, { buffer }] = [Identity.generate(), Uint8Array.from([1, 2, 3, 4])];
  for (const view of [new DataView(buffer, 2), new Uint16Array(buffer, 2), buffer.slice(2)]) {
    assert.deepEqual([...identity.open(identity.recipient().seal(view))], [3, 4]);
  }
});

test("whatever is wrong with a message is a DecryptionError", () => {
  const identity = Identity.generate();
  const sealed = identity.recipient().seal("", { context: "a" });
  for (const [key, message, context] of [
    [identity, sealed, "b"],
    [identity, sealed.with(-1, sealed.at(-1) ^ 1), "a"],
    [identity, sealed.subarray(0, -1), "a"],
    [identity, new Uint8Array(), "a"],
    [Identity.generate(), sealed, "a"],
    [Identity.generate("bike-1"), sealed, "a"],
    ...Array.from({ length: 16 }, (_, at) => [identity, sealed.with(at, sealed[at] ^ 4), "a"]),
  ]) {
    assert.throws(() => key.open(message, { context }), DecryptionError);
  }
  assert.equal(identity.open(sealed, { context: "a" }).length, 0);
});

test("a context is never dropped or changed silently", () => {
  const recipient = Identity.generate().recipient();
  for (const options of ["orders", noise(4), noise(4).buffer, { contxt: "a" }, { context: 1 }]) {
    assert.throws(() => recipient.seal("", options), TypeError);
  }
  assert.throws(() => recipient.seal("", { context: "\ud800" }), InvalidInput);
});

test("keys outlive a trap, a lack of randomness and a lack of memory", (t) => {
  const identity = Identity.generate();
  works(identity);
  assert.throws(() => call("seal"), { name: "CodekemError", code: "internal" });
  works(identity);
  t.mock.method(crypto, "getRandomValues", () => assert.fail(), { times: 1 });
  assert.throws(() => identity.recipient().seal(""), { code: "randomness" });
  works(identity);
  assert.throws(() => identity.open(new ArrayBuffer(2 ** 30 + 1)), { code: "memory" });
  assert.throws(() => Identity.generate("none"), CodekemError);
  works(identity);
});

test("memory stays bounded, however many keys there are and however large a message was", () => {
  const keys = Array.from({ length: 40 }, () => Identity.generate());
  keys.forEach(works);
  const before = machine().memory.length;
  Array.from({ length: 200 }, () => Identity.generate()).forEach(works);
  keys.forEach(works);
  assert(machine().memory.length <= before + 2 ** 18);
  keys[0].recipient().seal(new Uint8Array(70 * 2 ** 20));
  assert(machine().memory.length <= before);
});

test("no secret stays in WebAssembly's memory", () => {
  const isLeft = (secret) => Buffer.from(machine().memory.buffer).includes(secret.slice(4, 16));
  for (const scheme of ["hqc-1", "hqc-5", "bike-1"]) {
    const [seed, message] = [32, 99].map((size) => crypto.getRandomValues(new Uint8Array(size)));
    const identity = Identity.fromSeed(scheme, seed);
    const line = Buffer.from(identity.toText()).subarray(50);
    identity.open(identity.recipient().seal(message));
    assert(!isLeft(message) && !isLeft(line));
    // The control: the search finds what is there.
    assert(isLeft(identity.recipient().toBytes().subarray(100)));
    identity.destroy();
    assert(!isLeft(seed));
    assert.throws(() => identity.toBytes(), /destroyed/);

    const key = kem.SecretKey.generate(scheme);
    const bytes = key.toBytes().subarray(-32);
    assert(!isLeft(key.decapsulate(key.publicKey().encapsulate().ciphertext)));
    key.destroy();
    assert(!isLeft(bytes));
  }
});

test("a log or JSON shows nothing of a secret key", () => {
  assert.equal(inspect(Identity.generate(), { showHidden: false }), "Identity {}");
  assert.equal(JSON.stringify(kem.SecretKey.generate("hqc-1")), "{}");
});
