#!/bin/sh
# Usage: tools.sh ruff|datasette|sqlite3|sqlite3.exe|libzip|better-sqlite3|eslint
#
# Prints the path of a tool that Debian 12 lacks, or has only in an older version. One that is not
# at hand is installed first, into a folder of its own under build/tools.
set -eu

tool=${1:?usage: tools.sh ruff|datasette|sqlite3|sqlite3.exe|libzip|better-sqlite3|eslint}
scripts=$(cd "$(dirname "$0")" && pwd)
prefix=$(dirname "$scripts")/build/tools/$tool

has() {
    command -v "$1" >/dev/null
}

from_conda_forge() {
    "$scripts/conda.sh" "$prefix" "$@"
}

from_pip() {
    "$scripts/require.sh" --install venv
    /usr/bin/python3 -m venv "$prefix"
    "$prefix/bin/pip" install --quiet "$1"
}

from_npm() {
    "$scripts/require.sh" --install node
    mkdir -p "$prefix"
    echo '{"private": true}' >"$prefix/package.json"
    npm install --prefix "$prefix" --ignore-scripts --no-audit --no-fund --loglevel error "$@"
}

# Compiling works wherever Node does, with no download but the package. The tests need no speed
# from it, and optimising would take minutes.
compiled_from_npm() {
    from_npm "$1"
    CFLAGS=-O0 CXXFLAGS=-O0 npm run --prefix "$prefix/node_modules/$tool" --silent build-release
}

case $tool in
ruff | datasette)
    command -v "$tool" && exit
    path=$prefix/bin/$tool
    if has micromamba; then set -- from_conda_forge "$tool"; else set -- from_pip "$tool"; fi
    ;;
sqlite3)
    path=$prefix/bin/sqlite3
    set -- from_conda_forge sqlite
    ;;
sqlite3.exe)
    path=$prefix/Library/bin/sqlite3.exe
    set -- from_conda_forge sqlite win-64
    ;;
libzip)
    path=$prefix/lib
    set -- from_conda_forge libzip=1.11
    ;;
better-sqlite3)
    # Version 13 needs Node 22.
    path=$prefix/node_modules
    set -- compiled_from_npm better-sqlite3@12
    ;;
eslint)
    # With TypeScript, which checks JSDoc.
    path=$prefix/node_modules
    set -- from_npm eslint@9 @eslint/js@9 typescript@5
    ;;
*)
    echo "tools.sh: unknown tool $tool" >&2
    exit 2
    ;;
esac

# Without this mark, an install that was cut short would pass for a whole one.
if [ ! -e "$prefix/.installed" ]; then
    echo "Installing $tool into $prefix" >&2
    rm -rf "$prefix"
    "$@" >&2
    touch "$prefix/.installed"
fi
echo "$path"
