import assert from "node:assert/strict";
import { mkdirSync, readFileSync, truncateSync, unlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { Identity } from "codekem";
import { decrypt, encrypt } from "codekem/files";
import { named, openPage } from "./browser.js";
import { noise, programsIn, root, scratch, text } from "./common.js";

const folder = scratch();
const [codekem, age] = programsIn(folder);
const path = (name) => join(folder, name);
const identity = Identity.generate();
const [secret, line] = [identity.toText(), identity.recipient().toText()];
const to = { recipients: [line] };

function sparse(name, size) {
  writeFileSync(path(name), "");
  truncateSync(path(name), size);
  return path(name);
}

async function drop(page, selector, name, bytes) {
  const make = ([name, bytes]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  };
  const dataTransfer = await page.evaluateHandle(make, [name, [...Buffer.from(bytes)]]);
  await page.dispatchEvent(selector, "drop", { dataTransfer });
}

test("a protected key from the page opens files from the command, age and Node", async (t) => {
  const { page, panel, tab, type, press, choose, save, headline } = await openPage(t);
  await tab("Make a key");
  await type("Name", "ann");
  await type("Passphrase (optional)", "żółw");
  await press("Make the key");
  assert.match(await panel.getByRole("alert").textContent(), /passphrases differ/);
  await type("Repeat", "żółw");
  await press("Make the key");
  assert.equal(await headline(), "Your key is ready");
  assert.equal(await panel.getByRole("link", { name: "public" }).count(), 0);
  assert.equal(await save("secret key", folder), "ann.key");
  assert.equal(await save("public key", folder), "ann.pub");
  const shown = (await panel.locator(".fingerprint").textContent()).replaceAll(" ", "");
  assert(text(codekem("inspect ann.pub")).includes(`fingerprint: ${shown}\n`));
  writeFileSync(path("passphrase"), "żółw");
  assert.deepEqual(
    codekem("pubkey --passphrase-file passphrase ann.key"),
    readFileSync(path("ann.pub")),
  );

  const plaintext = noise(300_000);
  const answer = async (passphrase) => {
    await page.getByRole("dialog").getByLabel("Passphrase for ann.key").fill(passphrase);
    await page.keyboard.press("Enter");
  };
  await tab("Decrypt");
  await choose("your key file", path("ann.key"));
  await panel.getByText("Protected by a passphrase").waitFor();
  for (const [name, file] of Object.entries({
    command: codekem("encrypt -R ann.pub", plaintext),
    age: age("-a -R ann.pub", plaintext),
    node: await encrypt(plaintext, { recipients: [readFileSync(path("ann.pub"))] }),
  })) {
    await choose("the encrypted file", named(`${name}.bin.age`, file));
    await press("Decrypt");
    if (name === "command") {
      await answer("wrong");
      await page.getByText("That passphrase was wrong").waitFor();
    }
    await answer("żółw");
    assert.equal(await save("Save the file", folder), `${name}.bin`);
    assert(plaintext.equals(readFileSync(path(`${name}.bin`))));
    await press(`Remove ${name}.bin.age`);
    assert.equal(await panel.getByRole("link").count(), 0);
  }
});

test("a dropped file for dropped and pasted keys opens everywhere", async (t) => {
  const { page, panel, tab, type, press, save } = await openPage(t);
  await tab("Make a key");
  await press("Make the key");
  await save("secret key", folder);
  await save("public key", folder);
  await tab("Encrypt");
  await drop(page, "#encrypt .source", "plan.txt", "attack at dawn");
  await drop(page, "#encrypt .keys", "my-key.pub", readFileSync(path("my-key.pub")));
  await type("paste public keys", `# Bob\n${line.replace(/.{70}/g, "$&\n")}`);
  const pasted = panel.getByRole("listitem").filter({ hasText: "labelled “Bob”" });
  const shown = await pasted.locator(".fingerprint").textContent();
  assert.equal(shown.replaceAll(" ", ""), identity.recipient().fingerprint);
  await press("Encrypt");
  assert.equal(await save("Save the file", folder), "plan.txt.age");
  assert.equal(text(codekem("decrypt -i my-key.key plan.txt.age")), "attack at dawn");
  assert.equal(text(age("-d -i my-key.key plan.txt.age")), "attack at dawn");
  const opened = await decrypt(readFileSync(path("plan.txt.age")), { identities: [identity] });
  assert.equal(text(opened), "attack at dawn");
});

test("a message goes there and back by keyboard, and stays text", async (t) => {
  const { page, panel, headline } = await openPage(t);
  const message = '<img src="x" onerror="alert(1)"></textarea> 🐢\nsecond line';
  const keys = async (...names) => {
    for (const name of names) {
      await page.keyboard.press(name);
    }
  };
  const fillIn = async (input, key) => {
    await keys("Tab", "Tab");
    await page.keyboard.insertText(input);
    await keys("Tab", "Tab");
    await page.keyboard.insertText(key);
    await keys("Tab", "Tab", "Enter");
    return panel.getByLabel("The result as text").inputValue();
  };
  await keys("Tab", "ArrowRight");
  const armor = await fillIn(message, line);
  await page.getByRole("tab", { name: "Encrypt" }).focus();
  await keys("Home");
  assert.equal(await fillIn(armor.replace(/^(?=.)/gm, "> "), secret), message);
  assert.equal(await page.locator(":focus").textContent(), await headline());
  assert.equal(await page.locator("img").count(), 0);
});

test("names stay text, and cannot hide their ending", async (t) => {
  const { page, panel, choose, press, headline } = await openPage(t);
  await choose("the encrypted file", named("<b>x\u202efdp.html.age", await encrypt("<i>", to)));
  await choose("your key file", named("<u>k", secret));
  await press("Decrypt");
  assert.equal(await headline(), "Decrypted and intact");
  const names = await panel.locator("bdi").allTextContents();
  assert.deepEqual(names, ["<b>x\ufffdfdp.html.age", "<u>k", "<b>x\ufffdfdp.html"]);
  assert.equal(await page.locator("bdi *").count(), 0);
});

test("each failure is named, and offers nothing", async (t) => {
  const { page, panel, tab, type, choose, press, headline } = await openPage(t);
  const expect = async (action, words) => {
    await press(action);
    await headline();
    assert.match(await panel.locator(".outcome").textContent(), words);
    assert.equal(await panel.locator(".outcome :is(a, textarea)").count(), 0);
  };
  const file = await encrypt(noise(20_000_000), to);
  writeFileSync(path("gone.age"), file);
  await expect("Decrypt", /Choose an encrypted file/);
  for (const [input, key, words] of [
    [file.subarray(0, 9000), "", /needs your secret key/],
    [file.subarray(0, 9000), Identity.generate().toText(), /does not open this file.*hqc-1/],
    [file.subarray(0, 9000), line, /public key, but a secret key/],
    [file.subarray(0, -1), secret, /damaged or was altered/],
    [noise(5000), secret, /not an encrypted file/],
  ]) {
    writeFileSync(path("input"), input);
    await choose("the encrypted file", path("input"));
    await type("paste your secret key", key);
    await expect("Decrypt", words);
  }
  await choose("the encrypted file", path("gone.age"));
  unlinkSync(path("gone.age"));
  await expect("Decrypt", /could not be read/);
  await choose("the encrypted file", sparse("huge", 3e9));
  await expect("Decrypt", /has 3 GB, and this page takes up to 2 GB/);

  await tab("Encrypt");
  await type("write a message", "hello");
  await expect("Encrypt", /Add the public key/);
  await choose("public keys or drop", [named("a.pub", line), named("b.pub", secret)]);
  await panel.getByText("Never share it").waitFor();
  await expect("Encrypt", /b\.pub.*secret key/);
  assert(!(await page.locator("body").innerText()).includes(secret.slice(30)));
});

test("a browser that runs out of room says so", async (t) => {
  const { page, tab, type, choose, press, headline } = await openPage(t);
  // The worker's source is the first blob that the page makes.
  await page.addInitScript(() => {
    const full = `const slice = Blob.prototype.slice;
      Blob.prototype.slice = function (...range) {
        return range[0] < 0 ? { arrayBuffer: () => Promise.reject() } : slice.apply(this, range);
      };`;
    const address = URL.createObjectURL;
    URL.createObjectURL = (blob) => address(new Blob([full, blob], { type: blob.type }));
  });
  await page.reload();
  await tab("Encrypt");
  await choose("Choose a file", named("small", "x"));
  await type("paste public keys", line);
  await press("Encrypt");
  assert.equal(await headline(), "The file is too large");
});

test("work shows progress, and can be cancelled", async (t) => {
  const { page, panel, tab, type, choose, press, headline } = await openPage(t);
  await tab("Encrypt");
  await choose("Choose a file", sparse("large", 1.9e9));
  await type("paste public keys", line);
  await press("Encrypt");
  await panel.getByText(/MB of 1\.9 GB/).waitFor();
  assert.equal(await panel.getByRole("link").count(), 0);
  await press("Cancel");
  assert.equal(await headline(), "Cancelled");

  await tab("Decrypt");
  await choose(
    "the encrypted file",
    join(root, "../../crates/files/tests/fixtures/v1-passphrase.age"),
  );
  await press("Decrypt");
  await page.getByRole("dialog").waitFor();
  await page.keyboard.press("Escape");
  assert.equal(await headline(), "Cancelled");
  await press("Decrypt");
  await page.getByRole("dialog").getByRole("textbox").fill("fixture");
  await page.keyboard.press("Enter");
  assert.equal(await headline(), "Decrypted and intact");
});

test("the policy stops every request, from the page and from a worker", async (t) => {
  const requests = [];
  const server = createServer((request, response) => response.end(`${requests.push(request.url)}`));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close());
  const url = `http://127.0.0.1:${server.address().port}/`;
  const attempt = async (url) => {
    const load = (tag) =>
      new Promise((resolve) => {
        const element = Object.assign(document.createElement(tag), { src: url + tag });
        element.onload = element.onerror = resolve;
        document.body.append(element);
      });
    const source = `fetch("${url}worker", { mode: "no-cors" }).catch(String).then(() => postMessage(0))`;
    const worker = new Worker(URL.createObjectURL(new Blob([source])));
    await Promise.allSettled([
      new Promise((resolve) => (worker.onmessage = resolve)),
      fetch(`${url}fetch`, { mode: "no-cors" }),
      ...["img", "script", "iframe"].map(load),
    ]);
  };
  const { page, faults } = await openPage(t);
  await page.evaluate(attempt, url);
  assert.deepEqual(requests, []);
  // The control: without the policy, they all arrive.
  writeFileSync(path("plain.html"), "<p>");
  await page.goto(`file://${path("plain.html")}`);
  await page.evaluate(attempt, url);
  assert.equal(requests.length, 5);
  page.removeAllListeners();
  faults.length = 0;
});

for (const [colorScheme, width] of [
  ["light", 1100],
  ["dark", 1100],
  ["light", 320],
  ["dark", 390],
]) {
  test(`axe finds no fault, and nothing overflows: ${colorScheme}, ${width} wide`, async (t) => {
    const options = { colorScheme, viewport: { width, height: 800 }, hasTouch: width < 500 };
    const { page, panel, tab, type, choose, press, save, headline } = await openPage(t, options);
    await page.evaluate(axe.source);
    mkdirSync(join(root, "build/screenshots"), { recursive: true });
    const check = async (name) => {
      const picture = join(root, `build/screenshots/${name}-${colorScheme}-${width}.png`);
      await page.screenshot({ path: picture, fullPage: true, caret: "initial" });
      const { violations } = await page.evaluate("axe.run({ preload: false })");
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
      assert(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
    };
    await check("start");
    await choose("the encrypted file", named(`${"Annual_report_".repeat(4)}.pdf`, "x"));
    await press("Decrypt");
    await headline();
    await check("error");
    await tab("Encrypt");
    await type("write a message", "Meet me at the north gate at nine.");
    await choose("public keys or drop", named("bob.pub", line));
    await panel.locator(".fingerprint").waitFor();
    await press("Encrypt");
    await headline();
    await check("encrypted");
    await tab("Make a key");
    await press("Make the key");
    await save("secret key", scratch());
    await check("key");
  });
}
