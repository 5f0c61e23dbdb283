/** Why an operation failed. Programs may rely on the code, but not on the message's words. */
export type ErrorCode = InputCode | DecryptionCode | SystemCode;

/**
 * - `invalid-input`: a key, name, length or option cannot be used.
 * - `unsupported`: the scheme or format version is unknown to this release.
 */
export type InputCode = "invalid-input" | "unsupported";

/**
 * - `unopenable`: a sealed message was altered, or is for another key or context.
 * - `wrong-key`: the file or message is for other keys.
 * - `wrong-passphrase`, `passphrase-needed`: that of the file, or of a protected key.
 * - `not-encrypted`: it is some other kind of file.
 * - `damaged`: it was cut short or altered.
 */
export type DecryptionCode =
  | "unopenable"
  | "wrong-key"
  | "wrong-passphrase"
  | "passphrase-needed"
  | "not-encrypted"
  | "damaged";

/**
 * - `memory`: WebAssembly has no room for the job.
 * - `randomness`: `crypto.getRandomValues` failed.
 * - `platform`: WebAssembly or its SIMD is missing, or a content security policy forbids it.
 * - `internal`: a fault of this package.
 */
export type SystemCode = "memory" | "randomness" | "platform" | "internal";

/** The base of this package's exceptions. An argument of the wrong type is a `TypeError`. */
export class CodekemError<Code extends ErrorCode = ErrorCode> extends Error {
  override readonly name: string = "CodekemError";
  readonly code: Code;

  constructor(code: Code, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Something that the caller passed cannot be used. */
export class InvalidInput extends CodekemError<InputCode> {
  override readonly name = "InvalidInput";
}

/** A message or file did not open. */
export class DecryptionError extends CodekemError<DecryptionCode> {
  override readonly name = "DecryptionError";
}

/** @internal */
export function errorOf(code: ErrorCode, message: string): CodekemError {
  switch (code) {
    case "invalid-input":
    case "unsupported":
      return new InvalidInput(code, message);
    case "memory":
    case "randomness":
    case "platform":
    case "internal":
      return new CodekemError(code, message);
    default:
      return new DecryptionError(code, message);
  }
}
