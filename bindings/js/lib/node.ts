// `codekem/files` as Node gets it. The payload goes through Node's own ChaCha20-Poly1305, which is
// several times as fast as WebAssembly's.

import { createCipheriv, createDecipheriv, getCiphers } from "node:crypto";
import { useCipher } from "./job.js";

export * from "./files.js";

const NAME = "chacha20-poly1305";
const OPTIONS = { authTagLength: 16 };

function seal(key: Uint8Array, nonce: Uint8Array, tag: Uint8Array, bytes: Uint8Array): void {
  const cipher = createCipheriv(NAME, key, nonce, OPTIONS);
  bytes.set(cipher.update(bytes));
  cipher.final();
  tag.set(cipher.getAuthTag());
}

function open(key: Uint8Array, nonce: Uint8Array, tag: Uint8Array, bytes: Uint8Array): boolean {
  const cipher = createDecipheriv(NAME, key, nonce, OPTIONS).setAuthTag(tag);
  const plaintext = cipher.update(bytes);
  try {
    cipher.final();
    bytes.set(plaintext);
    return true;
  } catch {
    return false;
  } finally {
    plaintext.fill(0);
  }
}

// Some builds of Node lack it, as do some programs that pass for Node.
if (getCiphers().includes(NAME)) {
  useCipher({ seal, open });
}
