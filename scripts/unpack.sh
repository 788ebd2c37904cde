#!/usr/bin/env bash
# scripts/unpack.sh PACKAGE
# Unpacks one of the distribution's servers into build/, with the libraries that it lacks, and prints the folder.
# Installing it would start a service on a public port, and Postfix would also replace the machine's own mail server.
set -euo pipefail

package=$1
folder=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/build/unpacked/$package

download() {
  local library wanted=("$package")
  for library in $(apt-cache depends "$package" | sed -n 's/^ *Depends: \(lib.*\)/\1/p'); do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$library" 2>/dev/null)" = installed ] || wanted+=("$library")
  done
  apt-get download -qq -o APT::Sandbox::User="$(id -un)" "${wanted[@]}"
}

if [ ! -d "$folder" ]; then
  mkdir -p "${folder%/*}"
  work=$(mktemp -d "$folder.XXXX")
  trap 'rm -rf "$work"' EXIT
  cd "$work"
  download >&2 || { apt-get update -qq && download; } >&2
  for file in *.deb; do dpkg-deb --extract "$file" root; done
  # Another test may have been quicker.
  mv -T root "$folder" 2>/dev/null || [ -d "$folder" ]
fi
echo "$folder"
