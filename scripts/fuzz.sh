#!/bin/sh
# Usage: fuzz.sh PROGRAM FOLDER [OPTION...]
#
# Runs one fuzz target, starting with its past findings. The folder has its seeds and words, and
# gets its log, the inputs that it grows, and any that fails.
set -eu

program=$1
folder=$2
shift 2
target=$(basename "$program")

mkdir -p "$folder/grown"
set -- "$@" "$folder/grown" "$folder/seeds"
[ ! -d "tests/fuzz/findings/$target" ] || set -- "$@" "tests/fuzz/findings/$target"

# A runaway macro rightly runs up to the limits, which takes long with all this instrumentation.
if ! UBSAN_OPTIONS=print_stacktrace=1 "$program" -dict="$folder/words" -timeout=120 \
    -artifact_prefix="$folder/" "$@" >"$folder/log" 2>&1; then
    grep -v '^#[0-9]' "$folder/log" | tail -n 100 >&2
    exit 1
fi
awk -v target="$target" '$2 == "DONE" {
    printf "%-10s %9d inputs, %d edges covered\n", target, substr($1, 2), $4
}' "$folder/log"
