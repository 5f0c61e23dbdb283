// Prints the package's figures, and writes their tables.
//
// usage: node scripts/measure.js RELEASE_COMMAND TABLES

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import * as age from "age-encryption";
import { buildSync } from "esbuild";
import { Identity, kem } from "../dist/index.js";
// @ts-expect-error: the declarations leave out what is internal.
import { useCipher } from "../dist/job.js";
import { DecryptionStream, EncryptionStream } from "../dist/node.js";

const ROUNDS = 7;
const FILE_MIB = 256;
const OPERATIONS = ["keygen", "encap", "decap"];

/** @typedef {ReadableStream<Uint8Array<ArrayBuffer>>} Stream */
/** @typedef {(input: Stream) => Promise<ReadableStream<Uint8Array>> | Stream} Transform */

/** @type {(values: number[]) => number} */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

/** @type {(values: number[]) => number} */
const sum = (values) => values.reduce((a, b) => a + b);

/**
 * Other work on the machine only ever adds time.
 * @type {(rounds: number[][]) => number[]}
 */
const fastest = (rounds) =>
  (rounds[0] ?? []).map((_, at) => Math.min(...rounds.map((it) => it[at] ?? NaN)));

/** @type {(...cells: string[]) => string} */
const row = (...cells) => `| ${cells.join(" | ")} |\n`;

/** @type {(name: string, value: number) => string} */
function figure(name, value) {
  const text = value.toFixed(value < 100 ? 2 : 0);
  console.log(name, text);
  return text;
}

/** @type {(operation: () => unknown) => number} */
function microseconds(operation) {
  const once = () => {
    const start = performance.now();
    operation();
    return 1000 * (performance.now() - start);
  };
  return median(Array.from({ length: 400 }, once));
}

/** @type {(command: string, scheme: string) => string} */
function kemRow(command, scheme) {
  const key = kem.SecretKey.generate(scheme);
  const [secretBytes, publicBytes] = [key.toBytes(), key.publicKey().toBytes()];
  const { ciphertext } = key.publicKey().encapsulate();
  const ours = [
    () => kem.SecretKey.generate(scheme),
    () => kem.PublicKey.fromBytes(scheme, publicBytes).encapsulate(),
    () => kem.SecretKey.fromBytes(scheme, secretBytes).decapsulate(ciphertext),
  ];
  const round = () => {
    const [native] = JSON.parse(`${execFileSync(command, ["bench", scheme, "--json"])}`).schemes;
    return [sum(OPERATIONS.map((name) => native[`${name}_us`])), ...ours.map(microseconds)];
  };
  const [native = NaN, ...times] = fastest(Array.from({ length: ROUNDS }, round));
  const slowdown = figure(`js.${scheme}.slowdown`, sum(times) / native);
  return row(`\`${scheme}\``, ...[...times, native].map((it) => it.toFixed(0)), slowdown);
}

/** @type {(bytes: Uint8Array<ArrayBuffer>) => Stream} */
function asFromAFile(bytes) {
  let done = 0;
  return new ReadableStream({
    pull: (output) =>
      done < bytes.length ? output.enqueue(bytes.subarray(done, (done += 65536))) : output.close(),
  });
}

/** @type {(encrypt: Transform, decrypt: Transform) => Promise<number[]>} */
async function fileSeconds(encrypt, decrypt) {
  const plaintext = new Uint8Array(FILE_MIB * 2 ** 20).fill(1);
  const file = await new Response(await encrypt(asFromAFile(plaintext))).arrayBuffer();
  /** @type {(transform: Transform, input: Uint8Array<ArrayBuffer>) => Promise<number>} */
  const seconds = async (transform, input) => {
    const start = performance.now();
    await (await transform(asFromAFile(input))).pipeTo(new WritableStream());
    return (performance.now() - start) / 1000;
  };
  const rounds = [];
  while (rounds.length < ROUNDS) {
    rounds.push([await seconds(encrypt, plaintext), await seconds(decrypt, new Uint8Array(file))]);
  }
  return fastest(rounds);
}

/** @type {() => Promise<string>} */
async function fileRows() {
  const theirKey = await age.generateHybridIdentity();
  const [encrypter, decrypter] = [new age.Encrypter(), new age.Decrypter()];
  encrypter.addRecipient(await age.identityToRecipient(theirKey));
  decrypter.addIdentity(theirKey);
  const theirs = await fileSeconds(
    (input) => encrypter.encrypt(input),
    (input) => decrypter.decrypt(input),
  );
  const key = Identity.generate();
  const ours = () =>
    fileSeconds(
      (input) => input.pipeThrough(new EncryptionStream({ recipients: [key.recipient()] })),
      (input) => input.pipeThrough(new DecryptionStream({ identities: [key] })),
    );
  const inNode = await ours();
  useCipher(undefined);
  const alone = await ours();

  /** @type {(name: string, times: number[], speedup: string) => string} */
  const line = (name, times, speedup) => row(name, ...times.map((it) => it.toFixed(2)), speedup);
  return [
    line("`codekem/files`", inNode, figure("js.files.speedup", sum(theirs) / sum(inNode))),
    line(
      "The same with a browser's cipher",
      alone,
      figure("js.files.web.speedup", sum(theirs) / sum(alone)),
    ),
    line("`age-encryption`", theirs, ""),
  ].join("");
}

/** @type {(entry: string) => number} */
function gzippedKib(entry) {
  const { inputs } = buildSync({
    entryPoints: [entry],
    bundle: true,
    write: false,
    metafile: true,
  }).metafile;
  return sum(Object.keys(inputs).map((path) => gzipSync(readFileSync(path)).length)) / 1024;
}

const [command, tables] = process.argv.slice(2);
if (!command || !tables) {
  throw new Error("usage: node scripts/measure.js RELEASE_COMMAND TABLES");
}
const lines = [
  row("Scheme", ...OPERATIONS.map((it) => `${it}, µs`), "All three natively, µs", "Slowdown"),
  "|---|--:|--:|--:|--:|--:|\n",
  ...["hqc-1", "hqc-3", "hqc-5", "bike-1"].map((scheme) => kemRow(command, scheme)),
  "\n",
  row(`${FILE_MIB} MiB`, "Encrypt, s", "Decrypt, s", "Speed-up"),
  "|---|--:|--:|--:|\n",
  await fileRows(),
  "\n| What a page loads | KiB, gzipped |\n|---|--:|\n",
  row("`codekem`", figure("js.package.kib", gzippedKib("dist/index.js"))),
  row("`codekem/files`", figure("js.files.kib", gzippedKib("dist/files.js"))),
];
writeFileSync(tables, lines.join(""));
