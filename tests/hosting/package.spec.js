import { appendFileSync, cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { binary, freePort } from "../browser/support/server.js";
import { expect, inProject, run, test } from "./fixtures.js";
import { releasedPackage, ScratchRoot } from "./scratch-root.js";

const releasedGames = inProject("tests/server/formats/schema-2-hex-1-tabletop-1");
let deb;

test.skip(!existsSync("/etc/debian_version"), "The package is for Debian and Ubuntu.");

test.beforeAll(() => {
  const out = mkdtempSync(join(tmpdir(), "bivouac-package-"));
  const quickly = { ...process.env, DPKG_DEB_COMPRESSOR_LEVEL: "0" };
  run(inProject("scripts/package.sh"), [dirname(binary), out], { env: quickly });
  deb = join(out, readdirSync(out)[0]);
});

test.afterAll(() => deb && rmSync(dirname(deb), { recursive: true }));

test("lintian finds no error but the missing licence", () => {
  const errors = run("lintian", ["--allow-root", "--fail-on", "none", deb]).match(/^E: .*/gm);
  expect(errors).toEqual(["E: bivouac: no-copyright-file"]);
});

test("the host's choice of the service, the settings and the games outlast a removal", ({ folder }) => {
  const root = new ScratchRoot(folder);
  const [settings, games] = [root.path("etc/bivouac/bivouac.toml"), root.path("var/lib/bivouac/bivouac.db")];
  const reinstall = () => {
    root.dpkg("--remove", "bivouac");
    expect(existsSync(root.path("usr/bin/bivouac"))).toBe(false);
    root.dpkg("--install", deb);
  };
  root.dpkg("--install", deb);
  expect(root.serviceIsEnabled).toBe(true);
  appendFileSync(settings, "# ours\n");
  cpSync(`${releasedGames}.sqlite`, games);
  reinstall();
  expect(root.serviceIsEnabled).toBe(true);
  expect(readFileSync(settings, "utf8")).toContain("# ours");

  root.disableService();
  reinstall();
  expect(root.serviceIsEnabled).toBe(false);
  root.dpkg("--purge", "bivouac");
  expect([existsSync(settings), existsSync(games)]).toEqual([false, true]);
});

test("an upgrade from the released version serves its games with its settings", async ({ folder, start }) => {
  const root = new ScratchRoot(join(folder, "root"));
  const [settings, games] = [root.path("etc/bivouac/bivouac.toml"), root.path("var/lib/bivouac/bivouac.db")];
  root.dpkg("--install", releasedPackage(folder));
  appendFileSync(settings, 'public_url = "https://club.example"\n');
  cpSync(`${releasedGames}.sqlite`, games);
  root.dpkg("--install", deb);
  expect(root.serviceIsEnabled).toBe(true);

  const port = await freePort();
  const unit = readFileSync(root.path("lib/systemd/system/bivouac.service"), "utf8");
  const command = unit.match(/^ExecStart=(.*)/m)[1].split(" ");
  const [program, ...words] = command.map((word) => (word.startsWith("/") ? root.path(word) : word));
  const moved = ["--listen", `127.0.0.1:${port}`, "--db", games, "--scenarios", root.path("etc/bivouac/scenarios")];
  await start(program, [...words, ...moved], { port });
  const get = async (route) => (await fetch(`http://127.0.0.1:${port}/api/v1${route}`)).json();
  const [match] = readFileSync(`${releasedGames}.txt`, "utf8").split(" ");
  expect(await get("/site")).toMatchObject({ publicUrl: "https://club.example" });
  expect(await get(`/matches/${match}`)).toMatchObject({ id: match });
});

test("the released version's service stays disabled if the host chose so, but not if a removal did", ({ folder }) => {
  const released = releasedPackage(folder);
  const [disabled, removed] = ["disabled", "removed"].map((name) => new ScratchRoot(join(folder, name)));
  for (const root of [disabled, removed]) root.dpkg("--install", released);
  disabled.disableService();
  removed.dpkg("--remove", "bivouac");
  for (const root of [disabled, removed]) root.dpkg("--install", deb);
  expect([disabled.serviceIsEnabled, removed.serviceIsEnabled]).toEqual([false, true]);
});
