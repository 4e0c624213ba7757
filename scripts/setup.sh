# shellcheck shell=bash
# Shared by the scripts beside it: installs what is missing, and builds in build/.
# Written for bash 3.2, which macOS has. Everything here prints to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
# A conda prefix cannot be moved or have a space in its path, so .conda is a link to one in the cache.
conda_link=$root/.conda
conda_env=${XDG_CACHE_HOME:-$HOME/.cache}/hanoi-bench/conda-$(cksum <"$root/environment.yml" | cut -d ' ' -f 1)
jobs=$(getconf _NPROCESSORS_ONLN)
if ((jobs > 8)); then jobs=8; fi

apt_packages=(ninja-build libbenchmark-dev libboost-dev libboost-context-dev catch2
  libcli11-dev nlohmann-json3-dev gnuplot-nox fonts-dejavu-core valgrind)
brew_packages=(cmake ninja google-benchmark boost catch2 cli11 nlohmann-json gnuplot)

say() { printf '%s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }

# Runs a command through sudo only where that can work: on a lab machine, a failure is reported.
can_be_root() {
  if ((EUID == 0)); then return 0; fi
  have sudo || return 1
  if [[ " $(id -Gn) " =~ \ (sudo|wheel|admin)\  ]]; then
    [[ -t 2 ]] || sudo -n true >/dev/null 2>&1
  else
    sudo -n -v >/dev/null 2>&1
  fi
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_install() {
  local package missing=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) != *' installed' ]]; then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} == 0)); then return 0; fi
  say "Installing with apt: ${missing[*]}"
  # One broken source makes the update fail, and may not be a source that we need.
  as_root apt-get update -qq >&2 || true
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    "${missing[@]}" >&2
}

# Homebrew has ready-built packages only for macOS 15 and later on Apple silicon. On any other Mac it
# would compile for hours, since gnuplot needs Qt.
brew_is_quick() {
  local version
  have brew || return 1
  [[ $(uname) == Darwin ]] || return 0
  version=$(sw_vers -productVersion)
  [[ $(uname -m) == arm64 ]] && ((${version%%.*} >= 15))
}

# After a configure(): whether there are a compiler and a CMake, and both are new enough.
has_toolchain() {
  have cmake && have "${CXX:-c++}" && ! grep -qs 'or higher is required' "$build/configure.log"
}

install_system_packages() {
  if have apt-get && has_toolchain && can_be_root; then
    apt_was_tried=yes
    apt_install "${apt_packages[@]}"
  elif brew_is_quick; then
    say "Installing with Homebrew: ${brew_packages[*]}"
    brew install "${brew_packages[@]}" >&2
  else
    return 1
  fi
}

# Prints a path on each line. The installers do not put their directories on the PATH.
list_conda_tools() {
  local tool directory path=$PATH
  for directory in "$HOME"/{miniforge3,mambaforge,miniconda3,anaconda3,micromamba,.local} \
    {/opt/homebrew,/usr/local}/Caskroom/miniforge/base /opt/{miniforge3,conda}; do
    path=$path:$directory/bin
  done
  for tool in micromamba mamba conda; do PATH=$path command -v "$tool" || true; done
}

# The marker is written last, so an install that was interrupted does not count.
is_conda_env_complete() { [[ -f $conda_env/hanoi-complete ]]; }
has_conda_env() { [[ $conda_link -ef $conda_env ]] && is_conda_env_complete; }

# Usage: run_conda TOOL ARGUMENT...     The downloads are not kept, since accounts have quotas.
run_conda() {
  local status=0
  CONDA_PKGS_DIRS=$conda_env.downloads CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
    "$@" --quiet --prefix "$conda_env" >&2 </dev/null || status=$?
  rm -rf "$conda_env.downloads"
  return "$status"
}

# Usage: conda_add TOOL PACKAGE
conda_add() { run_conda "$1" install --override-channels -c conda-forge "$2"; }

# Usage: create_conda_env TOOL
create_conda_env() {
  say "Installing what the build needs into $conda_env, with $1."
  say "That takes about 3.3 GB at first, and 1.7 GB afterwards. For another disk, press Ctrl-C and set XDG_CACHE_HOME."
  rm -rf "$conda_env"
  run_conda "$1" env create --file "$root/environment.yml" || return 1
  if [[ $(uname) != Darwin ]]; then
    conda_add "$1" 'gxx>=16' || return 1
    # These have 1.2 GB and are never used: the LLVM of Qt's tools, Objective-C, and the sysroot's locales.
    rm -f "$conda_env"/{lib/lib{LLVM,clang}*,libexec/gcc/*/*/cc1obj*,*/sysroot/usr/lib64/locale/locale-archive*}
  fi
  : >"$conda_env/hanoi-complete"
}

install_conda_env() {
  local tool
  while IFS= read -r tool && [[ -n $tool ]] && ! is_conda_env_complete; do
    if [[ $conda_env == *' '* ]]; then
      say "conda's compiler cannot run from '$conda_env', which has a space."
      say "Set XDG_CACHE_HOME to a directory without one, and run this again."
      exit 1
    fi
    create_conda_env "$tool" || true
  done <<<"$(list_conda_tools)"
  is_conda_env_complete && rm -rf "$conda_link" && ln -s "$conda_env" "$conda_link"
}

# Only Linux has it, and without it bench loses only its counts. So this is tried once.
install_valgrind() {
  local tool tried=$build/valgrind-was-tried
  if have valgrind || [[ $(uname) != Linux || -e $tried ]]; then return 0; fi
  if has_conda_env; then
    tool=$(list_conda_tools | head -n 1)
    say "Installing valgrind into $conda_env"
    conda_add "$tool" valgrind
  elif have apt-get && can_be_root; then
    apt_install valgrind
  fi
  : >"$tried"
}

# Once the conda environment is complete, it comes first.
choose_toolchain() {
  local compiler
  # The libraries are looked for again whenever the file that asks for them changes.
  toolchain="$root $(cksum <"$root/CMakeLists.txt")"
  if has_conda_env; then
    toolchain="$toolchain $conda_env"
    export PATH=$conda_env/bin:$PATH CMAKE_PREFIX_PATH=$conda_env
    # Only from the compiler's long name can CMake find conda's `ar`.
    for compiler in "$conda_env"/bin/*-conda-linux-gnu-c++; do
      if [[ -x $compiler ]]; then export CXX=$compiler; fi
    done
  fi
}

configure() {
  choose_toolchain
  have cmake || return 1
  local stamp=$build/toolchain.txt options=(-DBUILD_TESTING=ON)
  if [[ -f $stamp ]]; then
    if [[ $(<"$stamp") == "$toolchain" && -f $build/CMakeCache.txt ]]; then return 0; fi
    rm -rf "$build/CMakeCache.txt" "$build/CMakeFiles" "$stamp"
  fi
  if [[ ! -f $build/CMakeCache.txt ]] && have ninja; then options+=(-GNinja); fi
  if have brew; then options+=("-DCMAKE_SYSTEM_PREFIX_PATH=$(brew --prefix)"); fi
  mkdir -p "$build"
  if cmake -S "$root" -B "$build" "${options[@]}" >"$build/configure.log" 2>&1; then
    printf '%s\n' "$toolchain" >"$stamp"
  else
    rm -rf "$build/CMakeCache.txt" "$build/CMakeFiles"
    return 1
  fi
}

advise() {
  local miniforge="install Miniforge (https://conda-forge.org/download/) in your home directory"
  say "Something that the build needs is missing, and could not be installed."
  if [[ $(uname) == Darwin ]]; then
    say "Run 'xcode-select --install' for a compiler, and $miniforge."
    say "Homebrew (https://brew.sh) also does, on Apple silicon with macOS 15 or later."
    say "On any other Mac it compiles for hours, so it is not started for you. The command is:"
    say "brew install ${brew_packages[*]}"
  elif ! has_toolchain; then
    say "It needs GCC 16 and CMake 4.4, or later. Put them on the PATH, or $miniforge."
  elif [[ -n ${apt_was_tried-} ]]; then
    say "apt could not supply it. It can from Debian 12 on, if you are online."
    say "Otherwise, $miniforge."
  elif have apt-get; then
    say "Root can run: apt-get install ${apt_packages[*]}"
    say "Otherwise, $miniforge."
  else
    say "On this system, $miniforge."
  fi
  say "Then run this again."
}

find_or_install() {
  if configure && have gnuplot; then return 0; fi
  if install_system_packages && configure; then return 0; fi
  has_conda_env || install_conda_env || true
  # Without gnuplot, bench still does all but the images, and says how to get them.
  configure
}

set_up() {
  if ! find_or_install; then
    if [[ -f $build/configure.log ]]; then tail -n 20 "$build/configure.log" >&2; fi
    advise
    exit 1
  fi
  install_valgrind || true
}

# Says nothing when there is nothing to do.
build_targets() {
  local line news="Building. The first time takes a minute or two."
  set_up
  if [[ -x $build/bin/bench ]]; then news="Building what is new or has changed."; fi
  cmake --build "$build" --parallel "$jobs" --target "$@" 2>&1 | while IFS= read -r line; do
    case $line in
      *'no work to do'* | *'Re-checking globbed'* | *'Built target'* | Consolidate* | '-- '*) ;;
      \[*\]*)
        if [[ -n $news ]]; then say "$news"; fi
        news=
        if [[ -t 2 ]]; then printf '%s\033[K\r' "${line%%]*}]" >&2; fi
        ;;
      *) say "$line" ;;
    esac
  done
}
