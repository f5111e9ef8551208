#!/bin/sh
# Usage: conda.sh PREFIX PACKAGE [PLATFORM]
#
# Installs a conda-forge package, for this system or another, into a folder of its own.
set -eu

if ! command -v micromamba >/dev/null; then
    echo "Install micromamba, which fetches $2 from conda-forge." >&2
    exit 1
fi
micromamba create --quiet --yes --prefix "$1" --override-channels --channel conda-forge ${3:+--platform "$3"} "$2"
