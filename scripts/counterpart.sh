#!/usr/bin/env bash
# scripts/counterpart.sh PROGRAM [ARGUMENT...]
# Runs caddy, nginx or pgbouncer for the tests: the machine's own program, or else the distribution's, unpacked.
set -euo pipefail

PATH=$PATH:/usr/sbin
if ! command -v "$1" >/dev/null; then
  folder=$("$(dirname "${BASH_SOURCE[0]}")/unpack.sh" "$1")
  PATH=$PATH:$folder/usr/bin:$folder/usr/sbin
  LD_LIBRARY_PATH=$(find "$folder" -name '*.so.*' -printf '%h\n' | sort -u | paste -sd :)
  export LD_LIBRARY_PATH
fi
exec "$@"
