// The package `codekem`. Age files are in `codekem/files`, which is loaded apart.

export type { Bytes, Data, Output } from "./bytes.js";
export { CodekemError, DecryptionError, type ErrorCode, InvalidInput } from "./errors.js";
export { Identity, Recipient, type SealOptions, type Stanza } from "./hybrid.js";
export * as kem from "./kem.js";
export { type Scheme, defaultScheme, schemes } from "./schemes.js";
