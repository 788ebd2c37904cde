#!/usr/bin/env bash
# scripts/package.sh BUILD OUT
# Makes a .deb in OUT of what was built in BUILD, for the release of Debian or Ubuntu on which it is made.
set -euo pipefail
umask 022

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$1
out=$2
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
root=$stage/root
maintainer="${DEBFULLNAME:-Bivouac maintainers} <${DEBEMAIL:-maintainers@bivouac.invalid}>"
version=$("$build/bivouac" --version)
version=${version#bivouac }

cmake --install "$build" --prefix "$root/usr" --strip >/dev/null
install -D -m 644 "$project/deploy/bivouac.service" "$root/lib/systemd/system/bivouac.service"
install -D -m 644 "$project/deploy/bivouac.toml" "$root/etc/bivouac/bivouac.toml"
install -d "$root/etc/bivouac/scenarios"
install -D -m 755 -t "$root/DEBIAN" "$project"/deploy/debian/*
echo /etc/bivouac/bivouac.toml >"$root/DEBIAN/conffiles"

gzip -9n >"$root/usr/share/doc/bivouac/changelog.gz" <<END
bivouac ($version) unstable; urgency=medium

  * Version $version. README.md in this folder describes it.

 -- $maintainer  $(date -R -u -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")
END

# dpkg-shlibdeps insists on finding a debian/control.
install -D /dev/null "$stage/debian/control"
depends=$(cd "$stage" && dpkg-shlibdeps -O root/usr/bin/bivouac)
cat >"$root/DEBIAN/control" <<END
Package: bivouac
Version: $version
Architecture: $(dpkg --print-architecture)
Depends: ${depends#shlibs:Depends=}, ca-certificates
Installed-Size: $(du -sk --apparent-size "$root" | cut -f 1)
Section: web
Priority: optional
Maintainer: $maintainer
Description: referee for historical wargames played in a browser
 One server with its web client, two battles and bots. It keeps the state,
 rolls the dice and tells each viewer only what that viewer may know.
END
(cd "$root" && find lib usr -type f -exec md5sum {} + >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build "$root" "$out"
