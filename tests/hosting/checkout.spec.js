import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, inProject, run, test } from "./fixtures.js";

test("a checkout with Git for Windows's settings changes no byte that Docker builds from", ({ folder }) => {
  const files = ["run", "scripts/packages.sh", "deploy/debian/postinst", "proto/baseline.binpb"];
  const git = (...words) =>
    run("git", ["-c", "core.autocrlf=true", ...words], { cwd: folder, env: { PATH: process.env.PATH } });
  for (const file of [".gitattributes", ...files]) cpSync(inProject(file), join(folder, file));
  git("init");
  git("add", ".");
  for (const file of files) rmSync(join(folder, file));
  git("checkout", "--", ".");
  for (const file of files)
    expect(readFileSync(join(folder, file)).equals(readFileSync(inProject(file))), file).toBe(true);
});
