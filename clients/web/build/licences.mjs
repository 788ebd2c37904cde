import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licence of every package that the bundle's `inputs` (paths from `base`) come from. */
export function licenceNotices(base, inputs) {
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(base, folder, "package.json"), "utf8"));
    const file = join(base, folder, "LICENSE");
    return `==== ${name} ${version}: ${license}\n\n${existsSync(file) ? readFileSync(file, "utf8") : ""}`;
  });
  return notices.join("\n");
}
