# shellcheck shell=bash
# Shared by the scripts beside it.
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/setup.sh"
cd "$root" || exit

scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill; as_root rm -rf "$scratch"' EXIT

step() { printf '\n== %s %s\n' "$(date +%T)" "$*"; }
sources() { git ls-files -z --cached --others --exclude-standard "$@"; }
copy_sources() { mkdir -p "$1" && sources . | xargs -0 cp --parents -t "$1"; }

# Usage: build_in DIRECTORY TARGET...
build_in() { cmake --build "$1" --parallel "$jobs" --target "${@:2}" | { grep -v '^\[' || true; }; }

# Copies ctest's output without its progress lines, and fails if a test was skipped.
filter_test_log() {
  tee "$scratch/test.log" | { grep -vE ' Start | Passed ' || true; }
  refuse "$scratch/test.log" 'Skipped'
}

# Usage: test_preset PRESET TARGET...     with warnings as errors
test_preset() {
  cmake --preset "$1" -G Ninja -DBUILD_TESTING=ON -DCMAKE_CXX_FLAGS=-Werror >/dev/null
  build_in "build-$1" "${@:2}"
  ctest --test-dir "build-$1" --parallel "$jobs" --output-on-failure --no-tests=error | filter_test_log
}

install_packages() {
  step 'Packages'
  apt_install "${apt_packages[@]}" git clang clang-22 libclang-rt-22-dev clang-format-22 clang-tidy-22 \
    shellcheck jq pv locales python3
  have javac || apt_install default-jdk-headless
  if ! locale -a | grep -i '^de_DE.utf' >/dev/null; then as_root localedef -i de_DE -f UTF-8 de_DE.UTF-8; fi
  # Debian's own Python: the one on the PATH may be a version manager's, which is slow to start.
  mkdir "$scratch/python"
  ln -s /usr/bin/python3 "$scratch/python"
  PATH=$scratch/python:$PATH
}

# Usage: conda_packages PREFIX PACKAGE...
conda_packages() { micromamba create --yes --quiet --prefix "$1" --override-channels -c conda-forge "${@:2}"; }

lint_drivers() {
  local runtime=bench/program/runtime tools=$scratch/linters
  conda_packages "$tools" ruff mypy >/dev/null
  "$tools/bin/ruff" check --no-cache "$runtime"
  "$tools/bin/ruff" format --no-cache --check "$runtime"
  "$tools/bin/mypy" --strict --cache-dir "$scratch/mypy" "$runtime"/*.py
  javac -Xlint:all -Werror -d "$scratch/classes" "$runtime/Driver.java"
  # These replace library functions in users' programs, so they need C's types and reserved names.
  local checks=-modernize-avoid-c-arrays,-modernize-deprecated-headers,-misc-multiple-inheritance
  checks+=',-bugprone-std-namespace-modification,-bugprone-reserved-identifier,-clang-analyzer-*'
  checks+=',-readability-inconsistent-declaration-parameter-name'
  clang-tidy-22 --quiet --checks="$checks" "$runtime"/{returned.hpp,silent.h} -- \
    -x c++-header -std=c++23
  clang-tidy-22 --quiet --checks="$checks" "$runtime"/{driver.c,silent.h} -- \
    -DHANOI_CALL -DHANOI_TRACE -DHANOI_MEMORY
  mkdir "$scratch/node"
  cp "$runtime/driver.cjs" .ci/eslint.config.cjs "$scratch/node"
  (
    cd "$scratch/node" || exit
    npm install --silent --prefix . eslint @eslint/js globals typescript @types/node
    npx eslint driver.cjs
    npx tsc --noEmit --allowJs --checkJs --strict --module nodenext --types node driver.cjs
  )
}

# Usage: run_clang_tidy UNITY_BUILD CHECKS     on every C++ file. CHECKS amends .clang-tidy
run_clang_tidy() {
  local directory=build-tidy
  cmake --preset clang -B "$directory" -G Ninja -DBUILD_TESTING=ON -DHANOI_UNITY_BUILD="$1" \
    -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON >/dev/null
  # A unity file is outside tests/, so it gets that directory's configuration through a copy.
  cp tests/.clang-tidy "$directory/tests"
  # A solver's other levels are the same code again.
  jq 'map(select(.output | test("_O[0-3][.]dir") | not))' "$directory/compile_commands.json" \
    >"$scratch/compile_commands.json"
  jq -r '.[].file | select(test("/(get_[a-z_]*|precompiled)[.]cpp$") | not)' "$scratch/compile_commands.json" |
    sort -u | nice -n 19 xargs -d '\n' -n 1 -P "$jobs" clang-tidy-22 -p "$scratch" --quiet --checks="$2"
}

# Usage: expect FILE PATTERN, and refuse FILE PATTERN
expect() { grep -q -- "$2" "$1" || { cat "$1" && say "Expected: $2" && exit 1; }; }
refuse() { if grep -- "$2" "$1"; then say "Did not expect: $2" && exit 1; fi; }
