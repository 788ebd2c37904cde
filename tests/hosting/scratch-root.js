import { chmodSync, cpSync, lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inProject, run } from "./fixtures.js";

const serviceLink = "etc/systemd/system/multi-user.target.wants/bivouac.service";

// The released scripts call systemctl, which must not be this machine's.
const systemctl = `#!/bin/sh
link=$DPKG_ROOT/${serviceLink}
case $1 in
  enable) mkdir -p "\${link%/*}" && ln -sf /lib/systemd/system/bivouac.service "$link" ;;
  disable) rm -f "$link" ;;
esac
`;

function writeWithFolders(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/** A folder that the real dpkg takes for a machine. It needs no root. */
export class ScratchRoot {
  #environment;

  constructor(folder) {
    this.folder = folder;
    writeWithFolders(this.path("var/lib/dpkg/status"), "");
    writeWithFolders(this.path("tools/systemctl"), systemctl);
    chmodSync(this.path("tools/systemctl"), 0o755);
    this.#environment = { PATH: `${this.path("tools")}:${process.env.PATH}:/usr/sbin:/sbin`, DPKG_ROOT: folder };
  }

  path(name) {
    return join(this.folder, name);
  }

  /** The libraries that the package depends on are this machine's. */
  dpkg(...words) {
    const place = [`--root=${this.folder}`, `--log=${this.path("dpkg.log")}`];
    const forced = "--force-script-chrootless,not-root,depends,confold";
    return run("dpkg", [...place, forced, ...words], { env: this.#environment });
  }

  disableService() {
    run(this.path("tools/systemctl"), ["disable"], { env: this.#environment });
  }

  get serviceIsEnabled() {
    return lstatSync(this.path(serviceLink), { throwIfNoEntry: false }) !== undefined;
  }
}

/** Version 0.1.0 with all that an upgrade meets: its scripts, its unit and its settings. Its program is left empty. */
export function releasedPackage(folder) {
  const stage = join(folder, "released");
  const places = {
    postinst: "DEBIAN",
    prerm: "DEBIAN",
    "bivouac.service": "lib/systemd/system",
    "bivouac.toml": "etc/bivouac",
  };
  for (const [name, place] of Object.entries(places)) {
    cpSync(inProject(`tests/hosting/released/${name}`), join(stage, place, name));
  }
  writeWithFolders(join(stage, "usr/bin/bivouac"), "");
  writeFileSync(join(stage, "DEBIAN/conffiles"), "/etc/bivouac/bivouac.toml\n");
  const control = "Package: bivouac\nVersion: 0.1.0\nArchitecture: all\nMaintainer: Bivouac\nDescription: released\n";
  writeFileSync(join(stage, "DEBIAN/control"), control);
  run("chmod", ["-R", "u=rwX,go=rX", stage]);
  run("dpkg-deb", ["--root-owner-group", "--build", stage, `${stage}.deb`]);
  return `${stage}.deb`;
}
