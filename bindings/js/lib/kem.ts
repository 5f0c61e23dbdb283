// The code-based KEMs alone, without the ML-KEM and X25519 that messages and files add.

import { type Bytes, type Data, type Output } from "./bytes.js";
import { fromBytes, fromData, fromText, toText } from "./bytes.js";
import { Handle, call, checked } from "./core.js";
import { InvalidInput } from "./errors.js";

/** A fresh secret, and the ciphertext from which the secret key recovers it. */
export interface Encapsulation {
  sharedSecret: Output;
  ciphertext: Output;
}

/** How a standard key file is written. */
export type Encoding = "pem" | "der";

function keyFile(key: Handle, operation: string, encoding: string): string | Output {
  if (encoding !== "pem" && encoding !== "der") {
    throw new InvalidInput("invalid-input", 'the encoding should be "pem" or "der"');
  }
  const [file] = key.call(operation, fromText(encoding, "the encoding"));
  return encoding === "pem" ? toText(file) : file;
}

/** A bare KEM's public key. */
export class PublicKey {
  readonly #key: Handle;

  /** @internal */
  constructor(key: Handle) {
    this.#key = checked(key);
  }

  /** Reads the specification's bytes, which do not name their scheme. */
  static fromBytes(scheme: string, bytes: Bytes): PublicKey {
    const values = [fromText(scheme, "the scheme"), fromBytes(bytes, "the key")];
    return new PublicKey(Handle.from("check_public_key", ...values));
  }

  /** Reads a SubjectPublicKeyInfo, in PEM or DER. */
  static fromSpki(file: Data): PublicKey {
    return new PublicKey(Handle.from("read_spki", fromData(file, "the key file")));
  }

  get scheme(): string {
    return this.#key.scheme;
  }

  encapsulate(): Encapsulation {
    const [ciphertext, sharedSecret] = this.#key.call("encapsulate");
    return { sharedSecret, ciphertext };
  }

  toBytes(): Output {
    return this.#key.bytes.slice();
  }

  toSpki(encoding?: "pem"): string;
  toSpki(encoding: "der"): Output;
  toSpki(encoding: Encoding = "pem"): string | Output {
    return keyFile(this.#key, "write_spki", encoding);
  }
}

/** A bare KEM's secret key. */
export class SecretKey {
  readonly #key: Handle;
  #publicKey: PublicKey | undefined;

  private constructor(key: Handle, publicKey?: Output) {
    this.#key = checked(key);
    this.#publicKey = publicKey && new PublicKey(key.sibling(publicKey));
  }

  static generate(scheme: string): SecretKey {
    const [name, secret, publicKey] = call("generate_keys", fromText(scheme, "the scheme"));
    return new SecretKey(new Handle(name, secret), publicKey);
  }

  /** The key that a seed of the scheme's `seedLength` determines. */
  static fromSeed(scheme: string, seed: Bytes): SecretKey {
    const values = [fromText(scheme, "the scheme"), fromBytes(seed, "the seed")];
    const [name, secret, publicKey] = call("keys_from_seed", ...values);
    return new SecretKey(new Handle(name, secret), publicKey);
  }

  /** Reads the specification's bytes, which do not name their scheme. */
  static fromBytes(scheme: string, bytes: Bytes): SecretKey {
    const values = [fromText(scheme, "the scheme"), fromBytes(bytes, "the key")];
    return new SecretKey(Handle.from("check_secret_key", ...values));
  }

  /** Reads PKCS #8, in PEM or DER. */
  static fromPkcs8(file: Data): SecretKey {
    return new SecretKey(Handle.from("read_pkcs8", fromData(file, "the key file")));
  }

  get scheme(): string {
    return this.#key.scheme;
  }

  publicKey(): PublicKey {
    const key = this.#key;
    return (this.#publicKey ??= new PublicKey(key.sibling(key.call("public_key_of")[0])));
  }

  /** A damaged ciphertext gives an unrelated secret, and no error. */
  decapsulate(ciphertext: Bytes): Output {
    return this.#key.call("decapsulate", fromBytes(ciphertext, "the ciphertext"))[0];
  }

  toBytes(): Output {
    return this.#key.bytes.slice();
  }

  toPkcs8(encoding?: "pem"): string;
  toPkcs8(encoding: "der"): Output;
  toPkcs8(encoding: Encoding = "pem"): string | Output {
    return keyFile(this.#key, "write_pkcs8", encoding);
  }

  /** Wipes the key and all that was derived from it. It cannot be used afterwards. */
  destroy(): void {
    this.#key.destroy();
  }
}
