// What callers may pass as bytes or text. JavaScript checks no types, so these functions do.

import { InvalidInput } from "./errors.js";

/** A typed array, a Node `Buffer`, a `DataView` or an `ArrayBuffer`. */
export type Bytes = ArrayBufferView | ArrayBuffer;

/** Bytes, or a string that stands for its UTF-8. */
export type Data = Bytes | string;

/** Bytes that own their buffer, and so can go into a `Blob` or to a worker. */
export type Output = Uint8Array<ArrayBuffer>;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @internal */
export function isBytes(value: unknown): value is Bytes {
  return ArrayBuffer.isView(value) || value instanceof ArrayBuffer;
}

/** @internal */
export function fromBytes(value: Bytes, name: string): Uint8Array {
  if (!isBytes(value)) {
    throw new TypeError(`${name} should be bytes, such as a Uint8Array`);
  }
  return ArrayBuffer.isView(value)
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : new Uint8Array(value);
}

/** @internal */
export function fromText(value: string, name: string): Uint8Array {
  if (typeof value !== "string") {
    throw new TypeError(`${name} should be a string`);
  }
  // The encoder would turn different strings into the same bytes.
  if (!value.isWellFormed()) {
    throw new InvalidInput("invalid-input", `${name} has half of a surrogate pair`);
  }
  return encoder.encode(value);
}

/** @internal */
export function fromData(value: Data, name: string): Uint8Array {
  return typeof value === "string" ? fromText(value, name) : fromBytes(value, name);
}

/** @internal */
export function toText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}
