// The one machine for keys and messages, and the keys that are passed to it.

import { type Output, fromText, toText } from "./bytes.js";
import { InvalidInput } from "./errors.js";
import { Machine, type Results, program } from "./machine.js";
import code from "./wasm/core.js";

/** A machine that a large message has grown past this is replaced, to give the memory back. */
const MOST_MEMORY = 128 * 2 ** 20;

const module = program(code);
let current: Machine | undefined;
let keyCount = 0;

export function machine(): Machine {
  if (!current?.isUsable) {
    current = new Machine(module());
  }
  return current;
}

export function call(operation: string, ...values: Uint8Array[]): Results {
  const callee = machine();
  try {
    return callee.call(operation, ...values);
  } finally {
    if (callee.memory.length > MOST_MEMORY) {
      callee.wipe();
    }
  }
}

/** A key that the machine has checked. It keeps what it derives under the key's `id`. */
export class Handle {
  readonly scheme: string;
  readonly #id = fromText(String(++keyCount), "id");
  readonly #scheme: Output;
  #bytes: Output | undefined;

  constructor(scheme: Output, bytes: Output) {
    this.scheme = toText(scheme);
    this.#scheme = scheme;
    this.#bytes = bytes;
  }

  /** The key that an operation gives. */
  static from(operation: string, ...values: Uint8Array[]): Handle {
    const [scheme, bytes] = call(operation, ...values);
    return new Handle(scheme, bytes);
  }

  get bytes(): Output {
    if (!this.#bytes) {
      throw new InvalidInput("invalid-input", "the key was destroyed");
    }
    return this.#bytes;
  }

  /** Another key of the same scheme. */
  sibling(bytes: Output): Handle {
    return new Handle(this.#scheme, bytes);
  }

  call(operation: string, ...values: Uint8Array[]): Results {
    return call(operation, this.#id, this.#scheme, this.bytes, ...values);
  }

  destroy(): void {
    this.#bytes?.fill(0);
    this.#bytes = undefined;
    call("forget", this.#id);
  }
}

/** What a key's constructor was given, unless a user called it. */
export function checked(handle: Handle): Handle {
  if (!(handle instanceof Handle)) {
    throw new TypeError("keys come from static methods, such as generate and fromBytes");
  }
  return handle;
}
