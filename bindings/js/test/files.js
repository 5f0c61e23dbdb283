// The tests of `codekem/files`, which run once with each cipher.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import * as vectors from "cctv-age";
import { DecryptionError, Identity, InvalidInput } from "codekem";
import { cut, inCrate, noise, sha256, text, through } from "./common.js";

const CHUNK = 65536;
const fixture = (name) => inCrate(`files/tests/fixtures/${name}`);

/** The codes that each outcome of C2SP's test kit may have. */
const OUTCOMES = {
  "no match": ["wrong-key", "wrong-passphrase"],
  "HMAC failure": ["damaged"],
  "payload failure": ["damaged"],
  "armor failure": ["damaged", "not-encrypted"],
  "header failure": ["damaged", "not-encrypted", "invalid-input"],
};

export function testFiles({ DecryptionStream, EncryptionStream, decrypt, encrypt, inspect }) {
  const identity = Identity.generate();
  const [to, by] = [{ recipients: [identity.recipient()] }, { identities: [identity] }];

  test("every vector of C2SP's test kit has its outcome, whole and in pieces", async () => {
    assert(Object.keys(vectors).length > 140);
    for (const [name, bytes] of Object.entries(vectors)) {
      const end = Buffer.from(bytes).indexOf("\n\n");
      const lines = text(bytes.subarray(0, end)).split("\n");
      const values = (field) =>
        lines.filter((it) => it.startsWith(`${field}: `)).map((it) => it.slice(field.length + 2));
      const stored = bytes.subarray(end + 2);
      const file = values("compressed").length > 0 ? inflateSync(stored) : stored;
      const options = { identities: values("identity"), passphrase: values("passphrase")[0] };
      const [expected] = values("expect");
      const allowed = expected === "success" ? values("payload") : OUTCOMES[expected];
      for (const size of [Infinity, file.length > 4000 ? 30011 : 7]) {
        const outcome = await through(new DecryptionStream(options), cut(file, size)).then(
          (plaintext) => sha256(plaintext).toString("hex"),
          (error) => error.code,
        );
        assert(allowed.includes(outcome), `${name}: ${outcome}, and not ${expected}`);
      }
    }
  });

  test("files of format version 1 open", async () => {
    for (const [file, key] of [
      ["v1-hqc.age", "v1-hqc.key"],
      ["v1-armored.age", "v1-hqc.key"],
      ["v1.age", "v1-protected.key"],
    ]) {
      const options = { identities: [fixture(key)], passphrase: "fixture" };
      assert.equal(text(await decrypt(fixture(file), options)), "Written by codekem 0.1.\n");
    }
  });

  test("lengths around a chunk's end survive any cut into pieces", async () => {
    for (const length of [0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK, 9 * CHUNK + 5]) {
      for (const [armor, size] of [false, true].flatMap((it) => [
        [it, 997],
        [it, CHUNK + 16],
      ])) {
        const plaintext = noise(length);
        const file = await through(new EncryptionStream({ ...to, armor }), cut(plaintext, size));
        assert.equal(inspect(file).armored, armor);
        assert.deepEqual(await through(new DecryptionStream(by), cut(file, size)), plaintext);
      }
    }
  });

  test("plaintext comes before the input ends, and only what is authentic", async () => {
    const plaintext = noise(3 * CHUNK);
    const file = await encrypt(plaintext, to);
    file[file.length - 20] ^= 1;
    const { readable, writable } = new DecryptionStream(by);
    const [reader, writer] = [readable.getReader(), writable.getWriter()];
    writer.write(file);
    for (const chunk of cut(plaintext.subarray(0, 2 * CHUNK), CHUNK)) {
      assert.deepEqual(Buffer.from((await reader.read()).value), chunk);
    }
    await Promise.all([writer.close(), reader.read()].map((it) => assert.rejects(it, /damaged/)));
  });

  test("a passphrase is asked for once, and only when it is needed", async () => {
    const questions = [];
    const passphrase = async (question) => (questions.push(question), "pässword");
    const contents = await encrypt(identity.toText(), { passphrase: "pässword", armor: true });
    const [locked, file] = [{ name: "a.key", contents }, await encrypt(noise(5 * CHUNK), to)];
    await decrypt(file, { identities: [locked, identity], passphrase });
    assert.deepEqual(questions, []);
    const stream = new DecryptionStream({ identities: [locked], passphrase });
    assert.deepEqual(await through(stream, cut(file, 5000)), noise(5 * CHUNK));
    assert.deepEqual(questions, ["Passphrase for a.key"]);
    const wrong = decrypt(file, { identities: [locked], passphrase: "password" });
    await assert.rejects(wrong, { code: "wrong-passphrase", message: /a\.key/ });
    const refuse = () => Promise.reject(new RangeError());
    await assert.rejects(decrypt(contents, { passphrase: refuse }), RangeError);
  });

  test("each failure has its class and code, and the next job works", async () => {
    const file = await encrypt(noise(CHUNK + 1), to);
    for (const [input, options, code] of [
      [file, { identities: [Identity.generate()] }, "wrong-key"],
      [file.subarray(0, -17), by, "damaged"],
      [file.subarray(0, 100), by, "damaged"],
      [Buffer.concat([file, noise(1)]), by, "damaged"],
      [noise(999), by, "not-encrypted"],
      ["", by, "not-encrypted"],
      [fixture("v1-passphrase.age"), {}, "passphrase-needed"],
    ]) {
      await assert.rejects(decrypt(input, options), DecryptionError);
      await assert.rejects(decrypt(input, options), { code });
    }
    for (const [options, message] of [
      [{}, /no recipient/],
      [{ recipients: [identity] }, /secret key/],
      [{ ...to, passphrase: "a" }, /cannot share/],
      [{ passphrase: "" }, /empty/],
    ]) {
      assert.throws(() => new EncryptionStream(options), InvalidInput);
      await assert.rejects(encrypt("", options), message);
    }
    await assert.rejects(encrypt("", { recipients: identity.recipient() }), TypeError);
    await assert.rejects(encrypt([1], to), TypeError);
    assert.deepEqual(Buffer.from(await decrypt(file, by)), noise(CHUNK + 1));
  });

  test("input that never ends its header or its line is refused", async () => {
    const armor = text(await encrypt(noise(CHUNK), { ...to, armor: true })).slice(0, 20000);
    for (const start of ["", "age-encryption.org/v1\n-> ", armor]) {
      const endless = function* () {
        yield start;
        for (let count = 0; count < 1000; count++) {
          yield "A".repeat(CHUNK);
        }
        assert.fail("it reads for ever");
      };
      const isOurs = (error) => error instanceof DecryptionError || error instanceof InvalidInput;
      await assert.rejects(through(new DecryptionStream(by), endless()), isOurs);
    }
  });

  test("inspect shows a key's fingerprint", () => {
    const [key] = inspect(Buffer.from(`\ufeff${identity.toText()}\r\n`, "utf16le")).keys;
    assert.deepEqual([key.type, key.fingerprint], ["secret key", identity.recipient().fingerprint]);
  });
}
