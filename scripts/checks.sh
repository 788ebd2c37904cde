# The checks of ./run test. Each runs from the project's root.

suites() {
  sed -n 's/^bivouac_test(\([a-z_]*\).*/\1/p' "${root:?}"/tests/*/CMakeLists.txt
}

cpp_files() { find rules server clients tests bench -name node_modules -prune -o -name '*.[ch]pp' -print0; }

install_test_tools() {
  install_for test
  if [ ! -x node_modules/.bin/playwright ] || [ package-lock.json -nt node_modules/.package-lock.json ]; then
    npm ci --include=dev --no-audit --no-fund
  fi
}

check_lint() {
  cpp_files | xargs -0 clang-format-19 --dry-run --Werror
  shellcheck --external-sources --shell=bash run .ci/run scripts/*.sh
  npm run --silent lint
  npm run --silent types
}

# Follows the release build, in which each folder is one unit. Generated code is left out.
check_tidy() {
  build release proto
  sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' build/compile_commands.json |
    grep -Ev '/build/.*\.(pb\.cc|cpp)$' | sort -r |
    xargs -d '\n' -n 1 -P "$(build_jobs)" clang-tidy-19 -p build --quiet --config-file=.clang-tidy \
      --extra-arg=-Wno-unknown-warning-option --extra-arg=-fno-caret-diagnostics
}

check_unit() {
  build release bivouac tests benchmarks
  ctest --test-dir build --output-on-failure --no-tests=error --parallel 2
}

check_sanitize() {
  build sanitize sanitized_tests
  ctest --test-dir build/sanitize --output-on-failure --no-tests=error --parallel 2 --label-regex sanitized
}

check_browser() {
  build release bivouac
  npm run --silent test:browser
}

# The quick way: an unoptimised build of one suite. GTEST_FILTER picks tests within it.
check_suite() {
  build dev "$1_test"
  "build/dev/$1_test" --gtest_brief=1
}

run_checks() {
  local name started
  [ $# -gt 0 ] || set -- lint unit browser sanitize tidy
  for name in "$@"; do
    if [[ ! $name =~ ^(lint|unit|browser|sanitize|tidy)$ ]] && ! grep -qxF -- "$name" <<<"$(suites)"; then
      echo "There is no check \"$name\"." >&2
      usage >&2
      exit 2
    fi
  done
  install_test_tools
  for name in "$@"; do
    echo "== $name"
    started=$SECONDS
    if grep -qxF -- "$name" <<<"$(suites)"; then check_suite "$name"; else "check_$name"; fi
    echo "== $name passed in $((SECONDS - started)) s"
  done
}

format_all() {
  install_test_tools
  cpp_files | xargs -0 clang-format-19 -i
  npm run --silent format
}
