# What the scripts share. Sourcing it moves to the project's root.
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export PATH="$PWD/.venv/bin:$PWD/.tools/go/bin:$PWD/.tools/geckodriver/bin:$PWD/node_modules/.bin:$PATH:/usr/sbin"

fail() { echo "Error: $*" >&2; exit 1; }

new_venv() {
  local python found=
  for python in python3 python3.14 python3.13 python3.12 python3.11; do
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && found=$python && break
  done
  [[ $found ]] || fail "Pass Go needs Python 3.11 or later."
  "$found" -c 'import ensurepip' 2>/dev/null || system_package python3-venv
  "$found" -m venv "$1"
}

# Brings .venv up to requirements/$1.txt. It does nothing when that has been done.
python_packages() {
  [[ -x .venv/bin/pip ]] || new_venv .venv
  local wanted
  wanted=$(echo "$PWD" | cat - requirements/*.txt pyproject.toml | cksum)
  # Each list has all that the one before it has.
  if ! grep -qsxE "$wanted ($1|${1/serve/test}|all)" .venv/installed; then
    echo "Installing requirements/$1.txt into .venv" >&2
    .venv/bin/pip install --quiet --disable-pip-version-check -r "requirements/$1.txt" -e . >&2
    echo "$wanted $1" >.venv/installed
  fi
}

# Installs a package by its name in Debian, or by its name in Fedora ($2) or Homebrew ($3).
system_package() {
  local sudo=
  [[ $EUID == 0 ]] || sudo=sudo
  echo "Installing $1 from the system's packages" >&2
  if command -v apt-get >/dev/null; then
    [[ ${apt_updated:-} ]] || $sudo apt-get update -qq >&2
    apt_updated=yes
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$1" >/dev/null
  elif command -v dnf >/dev/null; then
    $sudo dnf install -y -q "${2:-$1}" >&2
  elif command -v brew >/dev/null; then
    brew install "${3:-${2:-$1}}" >&2
  else
    fail "Install $1, and run this again."
  fi
}

# program NAME PACKAGE...: installs the package unless the program is there.
program() { command -v "$1" >/dev/null || system_package "${@:2}"; }

java_runtime() { program java default-jre-headless java-latest-openjdk-headless openjdk; }

node_packages() {
  program node nodejs nodejs node
  program npm npm npm node
  if ! cmp -s package-lock.json node_modules/.installed; then
    npm ci --loglevel=error >&2
    cp package-lock.json node_modules/.installed
  fi
}

# For a program that Debian lacks, or has too old. It goes in .tools/NAME.
conda_program() {
  [[ -x .tools/$1/bin/$1 ]] && return
  command -v micromamba >/dev/null || fail "Install micromamba, for $1, and run this again."
  micromamba create --quiet --yes --prefix "$PWD/.tools/$1" --channel conda-forge "$1" >&2
}

# A distribution's Go is often too old for the generated client, so conda-forge's comes first.
go_toolchain() {
  if go version 2>/dev/null | grep -qE 'go1\.(2[3-9]|[3-9][0-9])'; then
    return
  elif command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$PWD/.tools/go" --channel conda-forge go-nocgo >&2
  else
    program go golang-go golang go
  fi
}
