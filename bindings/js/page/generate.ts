// The panel that makes a key.

import { find, fingerprintOf, make } from "./dom.js";
import { Panel } from "./panel.js";
import { type NewKey, Problem } from "./tasks.js";
import { visible } from "./words.js";

export function startGeneratePanel(): void {
  const field = (id: string): HTMLInputElement => find(document, `#${id}`, HTMLInputElement);
  const [first, second] = [field("new-passphrase"), field("repeated-passphrase")];
  const panel = new Panel("generate", async () => {
    const name = visible(field("key-name").value.trim());
    const passphrase = first.value;
    if (!name) {
      throw new Problem("incomplete", "Give the key a name.");
    } else if (passphrase !== second.value) {
      throw new Problem("incomplete", "The two passphrases differ.");
    }
    const key = await panel.perform("Making the key", { kind: "generate", passphrase });
    offer(panel, name, key, passphrase !== "");
  });
}

function offer(panel: Panel, name: string, key: NewKey, isProtected: boolean): void {
  const protection = isProtected ? "Your passphrase protects it." : "It has no passphrase.";
  const saveSecret = panel.download("Save the secret key", `${name}.key`, key.secretFile);
  const savePublic = panel.download("Save the public key", `${name}.pub`, key.publicFile);
  const publicHalf = make(
    "div",
    "apart",
    make("p", "", "Give the public key to anyone who wants to send you a file. Its fingerprint:"),
    fingerprintOf(key.fingerprint),
    make("div", "actions", savePublic),
  );
  // Files for a public key are lost if its secret key was never saved.
  publicHalf.hidden = true;
  saveSecret.addEventListener("click", () => {
    publicHalf.hidden = false;
  });
  const advice = "Save the secret key first, and keep a backup: this page keeps no copy.";
  panel.show(
    "Your key is ready",
    make("p", "", `${advice} ${protection}`),
    make("div", "actions", saveSecret),
    publicHalf,
  );
}
