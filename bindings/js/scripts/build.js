// Builds the package into `dist/`, and the page into `build/codekem.html`.
//
// usage: node scripts/build.js CORE.wasm FILES.wasm [THIRD-PARTY-LICENSES]

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { buildSync } from "esbuild";
import manifest from "../package.json" with { type: "json" };

/** @type {(modules: Record<string, string>) => void} */
function buildPackage(modules) {
  rmSync("dist", { recursive: true, force: true });
  execFileSync("npx", ["tsc", "--project", "tsconfig.build.json"], { stdio: "inherit" });
  mkdirSync("dist/wasm");
  for (const [name, path] of Object.entries(modules)) {
    const module = `dist/wasm/${name}.js`;
    writeFileSync(module, `export default "${readFileSync(path, "hex")}";\n`);
    // The page is bundled from the sources, which find it here.
    copyFileSync(module, `lib/wasm/${name}.js`);
  }
  for (const licence of licences) {
    copyFileSync(licence, `dist/${basename(licence)}`);
  }
}

/**
 * Nothing is minified, so that the page can be read before it is trusted.
 * @type {(entry: string) => string}
 */
function bundle(entry) {
  const options = { entryPoints: [entry], bundle: true, target: "es2022" };
  return buildSync({ ...options, write: false }).outputFiles[0]?.text ?? "";
}

/** @type {(text: string) => string} */
function hash(text) {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

function buildPage() {
  const style = readFileSync("page/style.css", "utf8");
  const [main, worker] = [bundle("page/main.ts"), bundle("page/worker.ts")];
  const policy = [
    "default-src 'none'",
    `script-src ${hash(main)} 'wasm-unsafe-eval'`,
    `style-src ${hash(style)}`,
    "worker-src blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const scripts = `<script>${main}</script>`;
  const terms = licences.map((path) => readFileSync(path, "utf8")).join("\n");
  const parts = {
    "<!-- {{licences}} -->": terms.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
    "{{policy}}": policy.join("; "),
    "{{version}}": manifest.version,
    "<!-- {{style}} -->": `<style>${style}</style>`,
    "<!-- {{scripts}} -->": `<script id="worker" type="text/plain">${worker}</script>\n${scripts}`,
  };
  let page = readFileSync("page/index.html", "utf8");
  for (const [mark, text] of Object.entries(parts)) {
    page = page.replace(mark, () => text);
  }
  mkdirSync("build", { recursive: true });
  writeFileSync("build/codekem.html", page);
}

const [core, files, ...others] = process.argv.slice(2);
const licences = ["../../LICENSE-APACHE", "../../LICENSE-MIT", ...others];
if (!core || !files) {
  throw new Error("usage: node scripts/build.js CORE.wasm FILES.wasm [THIRD-PARTY-LICENSES]");
}
buildPackage({ core, files });
buildPage();
