#!/bin/sh
# Usage: require.sh [--install] GROUP...
#
# Checks for the system packages that each group of tasks needs. With --install, on Debian or
# Ubuntu, installs the missing ones; otherwise names them and fails.
set -eu

missing=

# Takes a Debian package, then a command that succeeds when it is there.
need() {
    package=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $package"
}

check_group() {
    case $1 in
    build)
        need gcc command -v "${CC:-cc}"
        need libc6-dev sh -c "echo '#include <stdio.h>' | ${CC:-cc} -E -"
        need pkg-config command -v pkg-config
        need libsqlite3-dev pkg-config --exists sqlite3
        need zlib1g-dev pkg-config --exists zlib
        need libzip-dev pkg-config --exists libzip
        need libgcrypt20-dev pkg-config --exists libgcrypt
        need libxxhash-dev pkg-config --exists libxxhash
        need libjs-chart.js test -f "${CHART_JS:-/usr/share/javascript/chart.js/chart.min.js}"
        ;;
    test)
        need libcmocka-dev pkg-config --exists cmocka
        need git command -v git
        need sqlite3 command -v sqlite3
        need python3-pytest "${PYTHON:-/usr/bin/python3}" -c 'import pytest'
        ;;
    clients)
        need chromium command -v chromium
        need chromium-driver command -v chromedriver
        need python3-selenium "${PYTHON:-/usr/bin/python3}" -c 'import selenium'
        need python3-pandas "${PYTHON:-/usr/bin/python3}" -c 'import pandas'
        check_group node
        ;;
    dashboard)
        need python3 "${PYTHON:-/usr/bin/python3}" -c 'import sqlite3'
        ;;
    bench)
        need libinih-dev pkg-config --exists inih
        need sqlite3 command -v sqlite3
        need sqlite3-tools command -v sqldiff
        need python3 "${PYTHON:-/usr/bin/python3}" -c 'import sqlite3'
        ;;
    node)
        need npm command -v npm
        need g++ command -v "${CXX:-c++}"
        ;;
    fuzz)
        need clang command -v clang
        need libclang-rt-dev ls "$(clang -print-runtime-dir 2>/dev/null)"/libclang_rt.fuzzer*
        need llvm command -v llvm-symbolizer
        need python3 command -v "${PYTHON:-/usr/bin/python3}"
        ;;
    deb)
        need dpkg-dev command -v dpkg-shlibdeps
        ;;
    windows)
        mingw=/usr/x86_64-w64-mingw32/lib
        need gcc-mingw-w64-x86-64-posix command -v x86_64-w64-mingw32-gcc
        need libz-mingw-w64-dev test -f $mingw/libz.a
        need libgcrypt-mingw-w64-dev test -f $mingw/libgcrypt.a
        need dpkg-dev command -v dpkg-source
        need cmake command -v cmake
        need tcl command -v tclsh
        need zip command -v zip
        ;;
    wine)
        need wine command -v wine
        need wine64 test -e /usr/lib/wine/wine64
        ;;
    venv)
        need python3-venv /usr/bin/python3 -c 'import ensurepip'
        ;;
    lint)
        need clang-format command -v clang-format
        need clang-tidy command -v clang-tidy
        # clang-tidy finds the Windows headers through this compiler.
        need gcc-mingw-w64-x86-64-posix command -v x86_64-w64-mingw32-gcc
        need shellcheck command -v shellcheck
        need mypy command -v mypy
        ;;
    *)
        echo "require.sh: unknown group $1" >&2
        exit 2
        ;;
    esac
}

install=false
if [ "${1:-}" = --install ]; then
    install=true
    shift
fi
for group in "$@"; do
    check_group "$group"
done
[ -n "$missing" ] || exit 0

as_root=
[ "$(id -u)" -eq 0 ] || as_root=sudo
if ! $install || ! command -v apt-get >/dev/null || ! command -v "${as_root:-true}" >/dev/null; then
    echo "Missing system packages (by their Debian names):$missing" >&2
    echo "On Debian or Ubuntu, run: sudo apt-get install$missing" >&2
    exit 1
fi

echo "Installing missing system packages${as_root:+ through sudo}:$missing"
$as_root apt-get update -qq
# shellcheck disable=SC2086 # one word for each package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
