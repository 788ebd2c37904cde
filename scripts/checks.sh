# The checks of ./run test. Each runs from the project's root.

checks="lint unit browser firefox hosting sanitize tidy webkit proxy fuzz"

suites() {
  sed -n 's/^bivouac_test(\([a-z_]*\).*/\1/p' "${root:?}"/tests/*/CMakeLists.txt
}

cpp_files() { find rules server clients tests bench -name node_modules -prune -o -name '*.[ch]pp' -print0; }

unpack_servers() {
  local package
  for package in caddy nginx pgbouncer; do has "$package" || scripts/unpack.sh "$package" >/dev/null; done
  for package in postfix sasl2-bin; do scripts/unpack.sh "$package" >/dev/null; done
}

install_test_tools() {
  install_for test
  ! has apt-get || unpack_servers
  if [ ! -x node_modules/.bin/playwright ] || [ package-lock.json -nt node_modules/.package-lock.json ]; then
    npm ci --include=dev --no-audit --no-fund
  fi
}

check_lint() {
  cpp_files | xargs -0 clang-format-19 --dry-run --Werror
  shellcheck --external-sources --shell=bash run .ci/run scripts/*.sh
  shellcheck deploy/debian/*
  npm run --silent lint
  npm run --silent types
  npx --no-install buf breaking proto --against proto/baseline.binpb
}

# Reads the sanitized units, the tests and the benchmarks, with clang's own copy of the precompiled headers.
check_tidy() {
  build release proto
  mkdir -p build/tidy
  "clang++-$(clang_version)" -std=c++23 -DNDEBUG -DFMT_SHARED -isystem "$root/build/proto" -w -fpch-instantiate-templates \
    -x c++-header build/CMakeFiles/test_headers.dir/cmake_pch.hxx -o build/tidy/headers.pch
  sed -E "s/ -(O[02g]|UNDEBUG|f(no-)?sanitize[^ ]*|-param[^ ]*)//g; s| -Winvalid-pch -include [^ ]*| -include-pch $root/build/tidy/headers.pch|" \
    build/compile_commands.json >build/tidy/compile_commands.json
  sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' build/compile_commands.json |
    grep -E '_sanitized_objects\.dir/Unity/|/build/(tests|bench)/.*/Unity/' | grep -Ev '/rig\.dir/' | sort -u |
    xargs -d '\n' -n 1 -P "$(build_jobs)" "clang-tidy-$(clang_version)" -p build/tidy --quiet --config-file=.clang-tidy \
      --extra-arg=-Wno-unknown-warning-option --extra-arg=-fno-caret-diagnostics
}

check_unit() {
  build release bivouac tests benchmarks
  ctest --test-dir build --output-on-failure --no-tests=error --parallel 2 --label-exclude sanitized
}

check_sanitize() {
  build release sanitized_tests
  ctest --test-dir build --output-on-failure --no-tests=error --parallel 2 --label-regex sanitized
}

check_browser() {
  build release bivouac
  npm run --silent test:browser
}

check_firefox() {
  if [ -z "${BIVOUAC_FIREFOX:-}" ] && ! has firefox-esr; then
    echo "There is no firefox-esr, so this check is left out. BIVOUAC_FIREFOX names another Firefox."
    return
  fi
  build release bivouac
  npx --no-install playwright test -c tests/other-browsers --project firefox
}

check_webkit() {
  install_for webkit
  build release bivouac
  xvfb-run --auto-servernum npx --no-install playwright test -c tests/other-browsers --project webkit
}

check_hosting() {
  build release bivouac
  [ "$(id -u)" = 0 ] || echo "Postfix runs only as root, so its test is left out. For that, run ./run test hosting as root."
  npx --no-install playwright test -c tests/hosting
}

check_proxy() {
  build release bivouac
  npx --no-install playwright test -c tests/proxy
}

# An input that breaks a target lands in tests/fuzz/finds, where the finds suite runs it from then on.
check_fuzz() {
  local target limits
  install_for fuzz
  build fuzz fuzz
  for target in ${FUZZ_TARGETS:-frames orders states scenarios}; do
    mkdir -p "build/fuzz/corpus/$target" "tests/fuzz/finds/$target"
    limits=(-timeout=60)
    # A stranger may have written a scenario file, so one that is slow to read is a find.
    [ "$target" != scenarios ] || limits=(-timeout=2 -max_len=262144 -dict=tests/fuzz/scenarios.dict -entropic_scale_per_exec_time=1)
    BIVOUAC_FUZZ_TARGET=$target BIVOUAC_FUZZ_CORPUS=build/fuzz/corpus/$target build/fuzz/fuzz "build/fuzz/corpus/$target" \
      -max_total_time="${FUZZ_SECONDS:-60}" "${limits[@]}" -verbosity=0 -print_final_stats=1 -artifact_prefix="tests/fuzz/finds/$target/"
  done
}

# The quick way: an unoptimised build of one suite. GTEST_FILTER picks tests within it.
check_suite() {
  build dev "$1_test"
  "build/dev/$1_test" --gtest_brief=1
}

run_checks() {
  local name started
  [ $# -gt 0 ] || set -- lint unit browser firefox hosting sanitize tidy
  for name in "$@"; do
    if [[ " $checks $(suites | xargs) " != *" $name "* ]]; then
      echo "There is no check \"$name\"." >&2
      usage >&2
      exit 2
    fi
  done
  install_test_tools
  for name in "$@"; do
    echo "== $name"
    started=$SECONDS
    if [[ " $checks " == *" $name "* ]]; then "check_$name"; else check_suite "$name"; fi
    echo "== $name passed in $((SECONDS - started)) s"
  done
}

format_all() {
  install_test_tools
  cpp_files | xargs -0 clang-format-19 -i
  npm run --silent format
}
