// The package `codekem/files`: the same age files as the command reads and writes.

import { type Data, type Output, fromData, fromText, toText } from "./bytes.js";
import type { DecryptOptions, EncryptOptions, Job } from "./job.js";
import { Decryption, Encryption, module } from "./job.js";
import { Machine } from "./machine.js";

export { CodekemError, DecryptionError, type ErrorCode, InvalidInput } from "./errors.js";
export type { DecryptOptions, EncryptOptions, KeySource } from "./job.js";

/** Encrypts what is piped through it. Unusable keys fail at once, in the constructor. */
export class EncryptionStream extends TransformStream<Data, Output> {
  constructor(options: EncryptOptions) {
    super(transformer(new Encryption(options)));
  }
}

/**
 * Decrypts what is piped through it, binary or armored. All that comes out is authentic, but it is
 * the whole plaintext only if the stream ends without an error.
 */
export class DecryptionStream extends TransformStream<Data, Output> {
  constructor(options: DecryptOptions) {
    super(transformer(new Decryption(options)));
  }
}

/** Encrypts in memory. */
export async function encrypt(plaintext: Data, options: EncryptOptions): Promise<Output> {
  return whole(new Encryption(options), plaintext);
}

/** Decrypts in memory, and gives nothing unless the whole file is authentic. */
export async function decrypt(file: Data, options: DecryptOptions): Promise<Output> {
  return whole(new Decryption(options), file);
}

function transformer(job: Job): Transformer<Data, Output> & { cancel(): void } {
  return {
    transform: (data, output) => job.push(data, output.enqueue.bind(output)),
    flush: (output) => job.finish(output.enqueue.bind(output)),
    cancel: job.wipe.bind(job),
  };
}

async function whole(job: Job, input: Data): Promise<Output> {
  const pieces: Output[] = [];
  const keep = pieces.push.bind(pieces);
  await job.push(input, keep);
  await job.finish(keep);
  const result = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let done = 0;
  for (const piece of pieces) {
    result.set(piece, done);
    done += piece.length;
  }
  return result;
}

/** A key in a key file. What does not apply, or what a passphrase hides, is `null`. */
export interface KeyDescription {
  type: "secret key" | "public key";
  scheme: string | null;
  revision: string | null;
  trust: string | null;
  fingerprint: string | null;
  line: number | null;
  comment: string | null;
}

/** What `codekem inspect --json` prints. */
export type Description =
  | { type: "key file"; keys: KeyDescription[] }
  | { type: "encrypted file"; armored: boolean; recipients: string[]; fingerprint: string }
  | {
      type: "bare secret key" | "bare public key";
      format: string;
      scheme: string;
      oid: string;
      trust: string;
    };

/** Describes a key file, or an encrypted file by its header. `name` is for messages. */
export function inspect(file: Data, name = "the file"): Description {
  const machine = new Machine(module());
  try {
    const [json] = machine.call("inspect", fromText(name, "the name"), fromData(file, name));
    return JSON.parse(toText(json)) as Description;
  } finally {
    machine.wipe();
  }
}
