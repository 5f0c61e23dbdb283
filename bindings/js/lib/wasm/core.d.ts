// `scripts/build.js` writes the module itself.

/**
 * The WebAssembly, as text, since bundlers and servers agree on no other way to carry it. It is in
 * hexadecimal, which gzips a fifth smaller than Base64.
 */
declare const code: string;
export default code;
