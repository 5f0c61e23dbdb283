// Runs the WebAssembly. The other side of the calling convention is `src/boundary.rs`.

import { type Output, toText } from "./bytes.js";
import { CodekemError, type ErrorCode, errorOf } from "./errors.js";

/** A few copies of an argument of this size still fit into 32 bits of addresses. */
const LARGEST_ARGUMENT = 2 ** 30;
/** The most that `crypto.getRandomValues` gives at once. */
const RANDOM_PIECE = 65536;

interface Exports {
  memory: WebAssembly.Memory;
  add_value(length: number): number;
  count_values(): number;
  start_of_value(index: number): number;
  length_of_value(index: number): number;
  wipe_values(): void;
}

type InPlace<Result> = (key: Output, nonce: Output, tag: Output, bytes: Output) => Result;

/** A ChaCha20-Poly1305 that is faster than the module's own. */
export interface Cipher {
  seal: InPlace<void>;
  /** Whether the bytes are authentic. If not, they stay as they are. */
  open: InPlace<boolean>;
}

/** The results of a call, whose number the caller knows. */
export type Results = [Output, Output, Output, ...Output[]];

/** Gives a function that compiles the module at its first call, so that importing costs nothing. */
export function program(hex: string): () => WebAssembly.Module {
  let compiled: WebAssembly.Module | undefined;
  return () => (compiled ??= compile(hex));
}

function compile(hex: string): WebAssembly.Module {
  // A letter has bit 6 set, and its low bits are nine less than its value.
  const digit = (at: number): number => (hex.charCodeAt(at) & 15) + 9 * (hex.charCodeAt(at) >> 6);
  const bytes = new Uint8Array(hex.length / 2);
  for (let index = 0; index < bytes.length; index++) {
    bytes[index] = 16 * digit(2 * index) + digit(2 * index + 1);
  }
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    const need = "WebAssembly with SIMD, and 'wasm-unsafe-eval' in a content security policy";
    throw new CodekemError("platform", `codekem needs ${need}`, { cause });
  }
}

/** One instance of a module. */
export class Machine {
  readonly #exports: Exports & Record<string, () => number>;
  #isWiped = false;

  constructor(module: WebAssembly.Module, cipher?: Cipher) {
    const host = {
      fill_randomly: this.#fillRandomly.bind(this),
      seal_in_place: this.#onAddresses(cipher?.seal),
      open_in_place: this.#onAddresses(cipher?.open),
    };
    this.#exports = new WebAssembly.Instance(module, { host }).exports as never;
    if (cipher) {
      this.call("use_host_cipher");
    }
  }

  /** Whether it can still be called. */
  get isUsable(): boolean {
    return !this.#isWiped;
  }

  /** All of its memory, which grows and never shrinks. */
  get memory(): Uint8Array {
    return new Uint8Array(this.#exports.memory.buffer);
  }

  /** Erases every secret, and the machine with them. */
  wipe(): void {
    this.memory.fill(0);
    this.#isWiped = true;
  }

  call(operation: string, ...values: Uint8Array[]): Results {
    let outcome: { isOk: boolean; results: Output[] };
    try {
      for (const value of values) {
        this.#pass(value);
      }
      const isOk = this.#exports[operation]?.() === 1;
      outcome = { isOk, results: this.#results() };
      this.#exports.wipe_values();
    } catch (cause) {
      // After a trap, Rust's state is unknown.
      this.wipe();
      throw cause instanceof CodekemError
        ? cause
        : new CodekemError("internal", `${operation} stopped: ${String(cause)}`, { cause });
    }
    const results = outcome.results as Results;
    if (!outcome.isOk) {
      throw errorOf(toText(results[0]) as ErrorCode, toText(results[1]));
    }
    return results;
  }

  #pass(value: Uint8Array): void {
    const start = value.length <= LARGEST_ARGUMENT ? this.#exports.add_value(value.length) : 0;
    if (start === 0) {
      throw new CodekemError("memory", `WebAssembly has no room for ${value.length} bytes`);
    }
    this.#view(start, value.length).set(value);
  }

  #results(): Output[] {
    const exports = this.#exports;
    return Array.from({ length: exports.count_values() }, (_, index) =>
      this.#view(exports.start_of_value(index), exports.length_of_value(index)).slice(),
    );
  }

  /** WebAssembly hands over its unsigned numbers as signed ones. */
  #view(start: number, length: number): Output {
    return new Uint8Array(this.#exports.memory.buffer, start >>> 0, length >>> 0);
  }

  #onAddresses(method?: InPlace<unknown>): (...addresses: never[]) => unknown {
    return (key: number, nonce: number, tag: number, start: number, length: number) => {
      const bytes = this.#view(start, length);
      return method?.(this.#view(key, 32), this.#view(nonce, 12), this.#view(tag, 16), bytes);
    };
  }

  #fillRandomly(start: number, length: number): boolean {
    const bytes = this.#view(start, length);
    try {
      for (let done = 0; done < bytes.length; done += RANDOM_PIECE) {
        crypto.getRandomValues(bytes.subarray(done, done + RANDOM_PIECE));
      }
      return true;
    } catch {
      return false;
    }
  }
}
