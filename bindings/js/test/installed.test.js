// The tarball, installed outside the checkout, in each kind of program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { buildSync } from "esbuild";
import { browser } from "./browser.js";
import { root, scratch, text, variable } from "./common.js";

const folder = scratch();
const path = (name) => join(folder, name);
const run = (program, ...args) => text(execFileSync(program, args, { cwd: folder })).trim();

writeFileSync(path("package.json"), '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", "--silent", variable("CODEKEM_TARBALL"));

const job = (core, files) => `
  import { Identity, DecryptionError } from "${core}";
  import * as files from "${files}";
  const identity = Identity.generate();
  const file = await files.encrypt(identity.recipient().seal("dawn"), { recipients: [identity.recipient()] });
  const error = await files.decrypt(file, {}).catch((error) => error);
  const sealed = await files.decrypt(file, { identities: [identity] });
  console.log(new TextDecoder().decode(identity.open(sealed)), error instanceof DecryptionError);
`;
writeFileSync(path("job.js"), job("codekem", "codekem/files"));
writeFileSync(
  path("plain.js"),
  job(...["index", "files"].map((it) => `/node_modules/codekem/dist/${it}.js`)),
);

const server = createServer(({ url }, response) => {
  response.setHeader("Content-Type", url.endsWith(".js") ? "text/javascript" : "text/html");
  response.end(existsSync(path(url)) ? readFileSync(path(url)) : "");
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
after(() => server.close());

async function printedBy(html) {
  writeFileSync(path("index.html"), html);
  const page = await browser.newPage();
  const printed = new Promise((resolve) => {
    page.on("console", (message) => resolve(message.text()));
    page.on("pageerror", (error) => resolve(error.message));
  });
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
  return printed.finally(() => page.close());
}

test("in Node", () => assert.equal(run("node", "job.js"), "dawn true"));

test("from a plain module script, and in a worker", async () => {
  assert.equal(await printedBy('<script type="module" src="plain.js"></script>'), "dawn true");
  const worker = '<script>new Worker("plain.js", { type: "module" })</script>';
  assert.equal(await printedBy(worker), "dawn true");
});

test("through a bundler, with no setting for WebAssembly", async () => {
  const options = { bundle: true, minify: true, format: "esm" };
  buildSync({ entryPoints: [path("job.js")], outfile: path("bundle.js"), ...options });
  assert.equal(await printedBy('<script type="module" src="bundle.js"></script>'), "dawn true");
});

test("a policy that forbids WebAssembly is named", async () => {
  const policy = `<meta http-equiv="Content-Security-Policy" content="script-src 'self'">`;
  const printed = await printedBy(`${policy}<script type="module" src="plain.js"></script>`);
  assert.match(printed, /codekem needs .*wasm-unsafe-eval/);
});

test("the guide's examples run, and their types check", () => {
  const guide = readFileSync(join(root, "../../docs/guides/javascript.md"), "utf8");
  const examples = Array.from(guide.matchAll(/^```js\n(.*?)^```/gms), (match) => match[1]);
  assert(examples.length >= 4);
  run(
    "ln",
    "-s",
    ...["age-encryption", "@types"].map((it) => join(root, "node_modules", it)),
    "node_modules",
  );
  writeFileSync(path("guide.js"), examples.join("\n"));
  assert.deepEqual(new Set(run("node", "guide.js").split("\n")), new Set(["attack at dawn"]));
  const tsc = [join(root, "node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext"];
  run(...tsc, "--checkJs", "--types", "node", "--skipLibCheck", "guide.js");
  // Without Node's types, and with the package's own declarations checked.
  writeFileSync(
    path("wrong.ts"),
    'import { Identity } from "codekem"; import "codekem/files"; Identity.generate(1);',
  );
  assert.throws(
    () => run(...tsc, "wrong.ts"),
    ({ stdout }) => /^wrong.*TS2345.*\n$/.test(stdout),
  );
});
