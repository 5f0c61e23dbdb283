// One file's encryption or decryption, on a machine of its own.

import { type Data, type Output, fromData, fromText, isBytes } from "./bytes.js";
import { DecryptionError } from "./errors.js";
import { type Cipher, Machine, program } from "./machine.js";
import code from "./wasm/files.js";

/** Input is passed on in pieces of this size, which stay in the processor's cache. */
const PIECE = 256 * 1024;
const NOTHING = new Uint8Array();

/** @internal */
export const module = program(code);
let cipher: Cipher | undefined;

/** @internal */
export function useCipher(faster: Cipher | undefined): void {
  cipher = faster;
}

/** A key object, a key's text, a key file's bytes, or either with a name for messages. */
export type KeySource = { toText(): string } | Data | { name: string; contents: Data };

/** Give `recipients` or a `passphrase`. */
export interface EncryptOptions {
  /** Public keys. Any one of their secret keys opens the file. */
  recipients?: readonly KeySource[];
  passphrase?: string;
  /** Whether to write text, which survives mail and chat. */
  armor?: boolean;
}

export interface DecryptOptions {
  /** Secret keys, which may be protected. */
  identities?: readonly KeySource[];
  /**
   * That of the file, or of a protected key. A function is called only if one is needed, with a
   * question such as `Passphrase for alice.key`.
   */
  passphrase?: string | ((question: string) => string | Promise<string>);
}

type Emit = (bytes: Output) => void;

/** @internal */
export abstract class Job {
  protected readonly machine = new Machine(module(), cipher);

  async push(data: Data, emit: Emit): Promise<void> {
    try {
      const bytes = fromData(data, "the input");
      for (let start = 0; start < bytes.length; start += PIECE) {
        emitAll(await this.step(bytes.subarray(start, start + PIECE)), emit);
      }
    } catch (error) {
      this.wipe();
      throw error;
    }
  }

  async finish(emit: Emit): Promise<void> {
    try {
      emitAll(await this.step(), emit);
    } finally {
      this.wipe();
    }
  }

  wipe(): void {
    this.machine.wipe();
  }

  /** Takes a piece of input or, without one, its end. */
  protected abstract step(piece?: Uint8Array): Output[] | Promise<Output[]>;

  /** Runs the first steps, and leaves no key behind if one fails. */
  protected begin(steps: () => void): void {
    try {
      steps();
    } catch (error) {
      this.wipe();
      throw error;
    }
  }

  protected addKeys(operation: string, sources: readonly KeySource[] = []): void {
    if (!Array.isArray(sources)) {
      throw new TypeError("the keys should be in an array");
    }
    sources.forEach((source: KeySource, index) => {
      const { name, contents } = named(source, `key number ${index + 1}`);
      this.machine.call(operation, fromText(name, "a key's name"), fromData(contents, name));
    });
  }
}

function emitAll(pieces: Output[], emit: Emit): void {
  for (const piece of pieces.filter(({ length }) => length > 0)) {
    emit(piece);
  }
}

function named(source: KeySource, name: string): { name: string; contents: Data } {
  if (typeof source === "string" || isBytes(source)) {
    return { name, contents: source };
  }
  return "toText" in source ? { name, contents: source.toText() } : source;
}

/** @internal */
export class Encryption extends Job {
  constructor({ recipients, passphrase, armor = false }: EncryptOptions) {
    super();
    this.begin(() => {
      this.addKeys("add_recipients", recipients);
      if (passphrase !== undefined) {
        this.machine.call("add_passphrase", fromText(passphrase, "the passphrase"));
      }
      this.machine.call("start_encryption", fromText(armor ? "armored" : "binary", "the format"));
    });
  }

  protected step(piece?: Uint8Array): Output[] {
    return piece ? this.machine.call("encrypt", piece) : this.machine.call("finish_encryption");
  }
}

/** @internal */
export class Decryption extends Job {
  readonly #passphrase: DecryptOptions["passphrase"];

  constructor({ identities, passphrase }: DecryptOptions) {
    super();
    this.#passphrase = passphrase;
    this.begin(() => {
      this.addKeys("add_identities", identities);
    });
  }

  protected async step(piece?: Uint8Array): Promise<Output[]> {
    try {
      return piece ? this.machine.call("decrypt", piece) : this.machine.call("finish_decryption");
    } catch (error) {
      if (!(error instanceof DecryptionError && error.code === "passphrase-needed")) {
        throw error;
      }
      // The machine has kept the piece.
      await this.#answer(error.message);
      return this.step(piece && NOTHING);
    }
  }

  async #answer(question: string): Promise<void> {
    const source = this.#passphrase;
    if (source === undefined) {
      throw new DecryptionError("passphrase-needed", `${question} is needed, but none was given`);
    }
    const answer = typeof source === "function" ? await source(question) : source;
    const values = [fromText(question, "the question"), fromText(answer, "the passphrase")];
    this.machine.call("answer", ...values);
  }
}
