// The panels that encrypt and decrypt.

import { button, make, makePrivate } from "./dom.js";
import { KeyList } from "./keys.js";
import { Panel } from "./panel.js";
import { Source } from "./source.js";
import { Problem } from "./tasks.js";
import { size } from "./words.js";

/** Longer text is only offered as a file. */
const LONGEST_SHOWN = 2 ** 20;

export function startDecryptPanel(): void {
  const panel = new Panel("decrypt", async () => {
    const { contents: input, name } = source.get("Choose an encrypted file, or paste its text.");
    const task = { kind: "decrypt", input, keys: keys.files } as const;
    const result = await panel.perform("Decrypting", task).catch((error: unknown) => {
      const hasNoKey = error instanceof Problem && error.code === "wrong-key" && !task.keys.length;
      throw hasNoKey ? new Problem("incomplete", "This file needs your secret key.") : error;
    });
    const headline = "Decrypted and intact";
    if (name === undefined) {
      const text = await textOf(result);
      offer(panel, headline, text === undefined ? "message" : "message.txt", result, text);
    } else {
      offer(panel, headline, /^(.+)\.age$/i.exec(name)?.[1] ?? `${name}.decrypted`, result);
    }
  });
  const source = new Source(panel.fieldset(".source"));
  const keys = new KeyList(panel.fieldset(".keys"), "secret key");
  clearOnInput(panel);
}

export function startEncryptPanel(): void {
  const panel = new Panel("encrypt", async () => {
    const { contents: input, name } = source.get("Choose a file, or write a message.");
    if (keys.files.length === 0) {
      throw new Problem("incomplete", "Add the public key of each person who may open it.");
    }
    const armor = name === undefined;
    const task = { kind: "encrypt", input, keys: keys.files, armor } as const;
    const result = await panel.perform("Encrypting", task);
    const text = armor ? await textOf(result) : undefined;
    offer(panel, "Encrypted", `${name ?? "message.txt"}.age`, result, text, "code");
  });
  const source = new Source(panel.fieldset(".source"));
  const keys = new KeyList(panel.fieldset(".keys"), "public key");
  clearOnInput(panel);
}

/** A result must not outlive the file and the keys that it was made from. */
function clearOnInput(panel: Panel): void {
  panel.form.addEventListener("input", () => {
    panel.clear();
  });
}

async function textOf(blob: Blob): Promise<string | undefined> {
  if (blob.size > LONGEST_SHOWN) {
    return undefined;
  }
  const text = await blob.text();
  return /[\0\ufffd]/.test(text) ? undefined : text;
}

function offer(
  panel: Panel,
  headline: string,
  name: string,
  result: Blob,
  text?: string,
  style = "",
): void {
  const about = make("p", "", make("bdi", "", name), `, ${size(result.size)}`);
  const actions = make("div", "actions", panel.download("Save the file", name, result));
  if (text === undefined) {
    panel.show(headline, about, actions);
    return;
  }
  const area = make("textarea", style);
  makePrivate(area);
  area.readOnly = true;
  area.value = text;
  area.setAttribute("aria-label", "The result as text");
  const copy = button("Copy the text", () => {
    area.select();
    // A page that is served without TLS has no clipboard.
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(text))
      .then(
        () => (copy.textContent = "Copied"),
        () => (copy.textContent = "Selected: copy it yourself"),
      );
  });
  copy.setAttribute("aria-live", "polite");
  actions.append(copy);
  panel.show(headline, about, area, actions);
}
