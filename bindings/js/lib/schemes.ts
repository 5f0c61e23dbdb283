import { toText } from "./bytes.js";
import { call } from "./core.js";

/** A parameter set. Lengths are in bytes, and all but `sealOverhead` are the bare KEM's. */
export interface Scheme {
  readonly name: string;
  /** The version of its specification. */
  readonly revision: string;
  /** How far to rely on it, such as `recommended`, and why. */
  readonly trust: string;
  readonly reason: string;
  /** NIST's security category. */
  readonly category: number;
  /** How much longer a sealed message is than its plaintext. */
  readonly sealOverhead: number;
  readonly publicKeyLength: number;
  readonly secretKeyLength: number;
  readonly ciphertextLength: number;
  readonly seedLength: number;
}

let defaultName: string | undefined;

/** The name of the scheme that `Identity.generate` uses unless it is given another. */
export function defaultScheme(): string {
  return (defaultName ??= toText(call("describe_schemes")[0]));
}

/** Every standard scheme. */
export function schemes(): Scheme[] {
  const [, ...lines] = call("describe_schemes");
  return lines.map((line) => {
    const fields = toText(line).split("\t");
    const next = (): string => fields.shift() ?? "";
    return {
      name: next(),
      revision: next(),
      trust: next(),
      reason: next(),
      category: Number(next()),
      sealOverhead: Number(next()),
      publicKeyLength: Number(next()),
      secretKeyLength: Number(next()),
      ciphertextLength: Number(next()),
      seedLength: Number(next()),
    };
  });
}
