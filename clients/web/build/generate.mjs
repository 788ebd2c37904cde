// Writes src/gen: the protocol's types, the rulebooks and Help.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { manualPages } from "./manual.mjs";

const self = fileURLToPath(import.meta.url);
const root = join(dirname(self), "../../..");
const gen = join(root, "clients/web/src/gen");

function filesUnder(folder, ending) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((item) => {
    const path = join(folder, item.name);
    if (item.isDirectory()) return item.name === "stored" ? [] : filesUnder(path, ending);
    return path.endsWith(ending) ? [path] : [];
  });
}

function generateProtocol() {
  const proto = join(root, "proto");
  const files = filesUnder(proto, ".proto").map((path) => relative(proto, path));
  const plugin = join(root, "node_modules/.bin/protoc-gen-es");
  try {
    execFileSync("protoc", [`--plugin=${plugin}`, `--es_out=${gen}`, "--es_opt=target=ts", "-I.", ...files], {
      cwd: proto,
      stdio: "inherit",
      env: { ...process.env, PATH: `${dirname(process.execPath)}${delimiter}${process.env.PATH}` },
    });
  } catch (error) {
    if (error.code === "ENOENT") console.error("protoc is not on PATH: install protobuf-compiler.");
    process.exit(1);
  }
}

// Each generated file holds its descriptor in base64, which hides the repeated names from gzip.
function spellOutDescriptors() {
  for (const path of filesUnder(gen, "_pb.ts")) {
    const spelt = (_, base64) => `fileDesc(btoa(${JSON.stringify(atob(base64))})`;
    writeFileSync(path, readFileSync(path, "utf8").replace(/fileDesc\("([^"]*)"/, spelt));
  }
}

// Each page is a module of its own, so that it is fetched only when it is opened.
function generateManual() {
  const rows = manualPages(join(root, "docs")).map(({ address, ...page }) => {
    const name = address.slice(1).replaceAll("/", "-");
    writeFileSync(join(gen, `${name}.ts`), `export default ${JSON.stringify(page)};\n`);
    return `["${address}", () => import("./${name}")]`;
  });
  const loader = "() => Promise<{ default: { title: string; html: string } }>";
  writeFileSync(join(gen, "manual.ts"), `export const manual = new Map<string, ${loader}>([${rows.join(", ")}]);\n`);
}

export function generate() {
  rmSync(gen, { recursive: true, force: true });
  mkdirSync(gen, { recursive: true });
  generateProtocol();
  spellOutDescriptors();
  generateManual();
}

if (realpathSync(process.argv[1]) === self) generate();
