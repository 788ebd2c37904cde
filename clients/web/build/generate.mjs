// Writes src/gen: the protocol's types and the rulebooks.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { basename, delimiter, dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { rulebookToHtml } from "./rulebook.mjs";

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

function generateRulebooks() {
  const rows = filesUnder(join(root, "docs/rules"), ".md").map((path) => {
    const name = basename(path, ".md");
    const html = rulebookToHtml(readFileSync(path, "utf8"));
    writeFileSync(join(gen, `rules-${name}.ts`), `export const html: string = ${JSON.stringify(html)};\n`);
    return `["${name}", () => import("./rules-${name}")]`;
  });
  writeFileSync(
    join(gen, "rulebooks.ts"),
    `export const rulebooks = new Map<string, () => Promise<{ html: string }>>([${rows.join(", ")}]);\n`,
  );
}

export function generate() {
  rmSync(gen, { recursive: true, force: true });
  mkdirSync(gen, { recursive: true });
  generateProtocol();
  generateRulebooks();
}

if (realpathSync(process.argv[1]) === self) generate();
