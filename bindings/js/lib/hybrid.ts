// Identities, recipients and sealed messages: a code-based KEM together with ML-KEM and X25519.

import { type Bytes, type Data, type Output } from "./bytes.js";
import { fromBytes, fromData, fromText, isBytes, toText } from "./bytes.js";
import { Handle, checked } from "./core.js";
import { DecryptionError } from "./errors.js";
import { defaultScheme } from "./schemes.js";

const STANZA_TAG = "codekem";

/** One recipient's part of an age header, as the package `age-encryption` has it. */
export interface Stanza {
  readonly args: string[];
  readonly body: Uint8Array;
}

export interface SealOptions {
  /** It is not stored in the message, but `open` fails unless it gets the same. */
  context?: Data;
}

/** A context that is passed without its braces must not count as none. */
function contextOf(options: SealOptions): Uint8Array {
  const isObject = typeof options === "object" && !isBytes(options);
  if (!isObject || Object.keys(options).some((name) => name !== "context")) {
    throw new TypeError("the options should look like { context }");
  }
  return fromData(options.context ?? "", "the context");
}

/** A public key, to which anyone can seal a message or encrypt a file. */
export class Recipient {
  readonly #key: Handle;

  /** @internal */
  constructor(key: Handle) {
    this.#key = checked(key);
  }

  static fromBytes(bytes: Bytes): Recipient {
    return new Recipient(Handle.from("check_recipient", fromBytes(bytes, "the key")));
  }

  /** Reads an `age1codekem1…` key, or the text of a key file that has one. */
  static fromText(text: string): Recipient {
    return new Recipient(Handle.from("read_recipient", fromText(text, "the key")));
  }

  get scheme(): string {
    return this.#key.scheme;
  }

  /** In hexadecimal, as `codekem inspect` shows it. */
  get fingerprint(): string {
    const [bytes] = this.#key.call("fingerprint");
    return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  seal(message: Data, options: SealOptions = {}): Output {
    return this.#key.call("seal", fromData(message, "the message"), contextOf(options))[0];
  }

  toBytes(): Output {
    return this.#key.bytes.slice();
  }

  toText(): string {
    return toText(this.#key.call("write_recipient")[0]);
  }

  /** Makes this a recipient for `age-encryption`. */
  wrapFileKey(fileKey: Uint8Array): Stanza[] {
    const [body] = this.#key.call("wrap_file_key", fromBytes(fileKey, "the file key"));
    return [{ args: [STANZA_TAG], body }];
  }
}

/** A secret key. */
export class Identity {
  readonly #key: Handle;
  #recipient: Recipient | undefined;

  private constructor(key: Handle) {
    this.#key = checked(key);
  }

  static generate(scheme: string = defaultScheme()): Identity {
    return new Identity(Handle.from("generate_identity", fromText(scheme, "the scheme")));
  }

  /** The identity that 32 secret, random bytes determine. */
  static fromSeed(scheme: string, seed: Bytes): Identity {
    const values = [fromText(scheme, "the scheme"), fromBytes(seed, "the seed")];
    return new Identity(Handle.from("identity_from_seed", ...values));
  }

  static fromBytes(bytes: Bytes): Identity {
    return new Identity(Handle.from("check_identity", fromBytes(bytes, "the key")));
  }

  /** Reads an `AGE-PLUGIN-CODEKEM-1…` key, or the text of a key file that has one. */
  static fromText(text: string): Identity {
    return new Identity(Handle.from("read_identity", fromText(text, "the key")));
  }

  get scheme(): string {
    return this.#key.scheme;
  }

  recipient(): Recipient {
    const key = this.#key;
    return (this.#recipient ??= new Recipient(key.sibling(key.call("recipient_of")[1])));
  }

  open(sealed: Bytes, options: SealOptions = {}): Output {
    return this.#key.call("open", fromBytes(sealed, "the message"), contextOf(options))[0];
  }

  toBytes(): Output {
    return this.#key.bytes.slice();
  }

  toText(): string {
    return toText(this.#key.call("write_identity")[0]);
  }

  /** Makes this an identity for `age-encryption`. It gives `null` if the file is for others. */
  unwrapFileKey(stanzas: Stanza[]): Output | null {
    for (const { args, body } of stanzas.filter(({ args }) => args[0] === STANZA_TAG)) {
      if (args.length > 1) {
        throw new DecryptionError("damaged", "bad header: a codekem stanza has no arguments");
      }
      const fileKey = this.#key.call("unwrap_file_key", fromBytes(body, "the stanza")).at(0);
      if (fileKey) {
        return fileKey;
      }
    }
    return null;
  }

  /** Wipes the key and all that was derived from it. It cannot be used afterwards. */
  destroy(): void {
    this.#key.destroy();
  }
}
