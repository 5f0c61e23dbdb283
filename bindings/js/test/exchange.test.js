// Files and keys go between this package, the command, stock age and `age-encryption`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as typage from "age-encryption";
import { Identity, Recipient } from "codekem";
import { decrypt, encrypt } from "codekem/files";
import { noise, programsIn, scratch, text } from "./common.js";

const folder = scratch();
const [codekem, age, ageKeygen] = programsIn(folder);
const read = (name) => readFileSync(join(folder, name));
const plaintext = noise(200_000);
const isPlaintext = (bytes) => assert(plaintext.equals(bytes));

test("each of four programs opens what each other wrote", async () => {
  codekem("keygen -o bob");
  const identity = Identity.fromText(text(read("bob.key")));
  const recipient = Recipient.fromText(text(read("bob.pub")));
  const [encrypter, decrypter] = [new typage.Encrypter(), new typage.Decrypter()];
  encrypter.addRecipient(Identity.generate("hqc-3").recipient());
  encrypter.addRecipient(Identity.generate().recipient());
  encrypter.addRecipient(recipient);
  decrypter.addIdentity(Identity.generate());
  decrypter.addIdentity(identity);
  for (const file of [
    await encrypt(plaintext, { recipients: [recipient] }),
    await encrypter.encrypt(plaintext),
    codekem("encrypt -R bob.pub", plaintext),
    age("-R bob.pub", plaintext),
  ]) {
    isPlaintext(await decrypt(file, { identities: [read("bob.key")] }));
    isPlaintext(await decrypter.decrypt(new Uint8Array(file)));
    isPlaintext(codekem("decrypt -i bob.key", file));
    isPlaintext(age("-d -i bob.key", file));
  }
});

test("age's own keys and Ed25519 work both ways, and RSA is refused by name", async () => {
  const sshKeygen = (type) =>
    execFileSync("ssh-keygen", ["-t", type, "-N", "", "-f", join(folder, type)]);
  for (const [name, flags] of [
    ["x25519", ""],
    ["pq", "-pq "],
  ]) {
    ageKeygen(`${flags}-o ${name}`);
    writeFileSync(join(folder, `${name}.pub`), ageKeygen(`-y ${name}`));
  }
  sshKeygen("ed25519");
  for (const name of ["x25519", "pq", "ed25519"]) {
    const file = await encrypt(plaintext, { recipients: [read(`${name}.pub`)], armor: true });
    isPlaintext(age(`-d -i ${name}`, file));
    isPlaintext(await decrypt(age(`-a -R ${name}.pub`, plaintext), { identities: [read(name)] }));
  }
  sshKeygen("rsa");
  await assert.rejects(encrypt("", { recipients: [read("rsa.pub")] }), /RSA keys work only/);
  const file = age("-R rsa.pub", plaintext);
  await assert.rejects(decrypt(file, { identities: [read("rsa")] }), /RSA keys work only/);
});
