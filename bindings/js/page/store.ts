// Holds a result in blobs, which a browser keeps outside the page's memory and may put on disk.

import type { Output } from "../lib/index.js";
import { Problem } from "./tasks.js";

const BLOB_SIZE = 16 * 2 ** 20;

/** No browser shows or runs this type, so a decrypted page or script is only ever saved. */
const type = "application/octet-stream";

/** A blob for which the browser had no room fails only when it is read. */
export async function stored(parts: BlobPart[]): Promise<Blob> {
  try {
    const blob = new Blob(parts, { type });
    await blob.slice(-1).arrayBuffer();
    return blob;
  } catch {
    const advice = "Earlier results take room too: to free it, reload the page.";
    throw new Problem("too-large", `This browser has no room for the result. ${advice}`);
  }
}

/** All of a stream, if it ends without an error. */
export async function collect(stream: ReadableStream<Output>): Promise<Blob> {
  const blobs: Blob[] = [];
  let pieces: Output[] = [];
  let size = 0;
  const write = async (piece: Output): Promise<void> => {
    pieces.push(piece);
    size += piece.length;
    if (size >= BLOB_SIZE) {
      blobs.push(await stored(pieces));
      pieces = [];
      size = 0;
    }
  };
  await stream.pipeTo(new WritableStream({ write }));
  return stored([...blobs, ...pieces]);
}
