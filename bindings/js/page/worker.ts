// Does one task, away from the page. To cancel it, the page ends the worker.

import { DecryptionStream, EncryptionStream, encrypt, inspect } from "../lib/files.js";
import { CodekemError, Identity, type Output } from "../lib/index.js";
import { collect, stored } from "./store.js";
import type { NamedFile, NewKey, ProblemCode, Report, Results, Task } from "./tasks.js";
import { Problem } from "./tasks.js";

const PIECE = 4 * 2 ** 20;
/** One byte more than the library takes as a key file, which it then refuses. */
const KEY_FILE_START = 128 * 2 ** 20 + 1;

function report(message: Report): void {
  postMessage(message);
}

function nextMessage<T>(): Promise<T> {
  return new Promise((resolve) => {
    onmessage = ({ data }: MessageEvent<T>): void => {
      resolve(data);
    };
  });
}

async function read(blob: Blob): Promise<ArrayBuffer> {
  try {
    return await blob.arrayBuffer();
  } catch {
    const causes = "It may have been moved or changed. If it is a folder, zip it first.";
    throw new Problem("unreadable", causes);
  }
}

async function readKeyFile(file: NamedFile): Promise<{ name: string; contents: ArrayBuffer }> {
  return { name: file.name, contents: await read(file.contents.slice(0, KEY_FILE_START)) };
}

function piecesOf(input: Blob): ReadableStream<ArrayBuffer> {
  let done = 0;
  return new ReadableStream({
    async pull(output): Promise<void> {
      // A folder may claim to be empty, and fails only when it is read whole.
      const piece = await read(input.size <= PIECE ? input : input.slice(done, done + PIECE));
      output.enqueue(piece);
      report({ kind: "progress", done });
      done += PIECE;
      if (done >= input.size) {
        output.close();
      }
    },
  });
}

function transform(input: Blob, by: ReadableWritablePair<Output, ArrayBuffer>): Promise<Blob> {
  return collect(piecesOf(input).pipeThrough(by));
}

/** The same files as `codekem keygen` writes. */
async function generate(passphrase: string): Promise<NewKey> {
  const identity = Identity.generate();
  const { fingerprint } = identity.recipient();
  const comments = `# codekem secret key, ${identity.scheme}\n# fingerprint: ${fingerprint}\n`;
  const text = `${comments}${identity.toText()}\n`;
  const publicFile = await stored([`${identity.recipient().toText()}\n`]);
  identity.destroy();
  const secret = passphrase ? await encrypt(text, { passphrase, armor: true }) : text;
  return { secretFile: await stored([secret]), publicFile, fingerprint };
}

async function decrypt(input: Blob, keys: NamedFile[], isRetry = false): Promise<Blob> {
  const identities = await Promise.all(keys.map(readKeyFile));
  const passphrase = (text: string): Promise<string> => {
    report({ kind: "question", question: { text, isRetry } });
    return nextMessage();
  };
  try {
    return await transform(input, new DecryptionStream({ identities, passphrase }));
  } catch (error) {
    if (error instanceof CodekemError && error.code === "wrong-passphrase") {
      return decrypt(input, keys, true);
    }
    throw error;
  }
}

async function perform(task: Task): Promise<Results[Task["kind"]]> {
  switch (task.kind) {
    case "inspect":
      return inspect((await readKeyFile(task.file)).contents, task.file.name);
    case "generate":
      return generate(task.passphrase);
    case "encrypt": {
      const recipients = await Promise.all(task.keys.map(readKeyFile));
      return transform(task.input, new EncryptionStream({ recipients, armor: task.armor }));
    }
    case "decrypt":
      return decrypt(task.input, task.keys);
  }
}

async function main(): Promise<void> {
  try {
    report({ kind: "result", result: await perform(await nextMessage()) });
  } catch (error) {
    const isOurs = error instanceof CodekemError || error instanceof Problem;
    const code = isOurs ? (error.code as ProblemCode) : "internal";
    report({ kind: "problem", code, message: isOurs ? error.message : String(error) });
  }
}

void main();
