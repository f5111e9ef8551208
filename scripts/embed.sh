#!/bin/sh
# Prints C source that holds the given files as strings. Each is named by its path below schema/ or
# the checkout, unless it is given as NAME=PATH.
set -eu

echo '#include "store/schema.h"'
echo 'const struct embedded_file schema_files[] = {'
for file in "$@"; do
    case $file in
    *=*) name=${file%%=*} file=${file#*=} ;;
    *) name=${file#schema/} ;;
    esac
    echo "{\"$name\","
    sed -e 's/[\\"?]/\\&/g' -e 's/^/"/' -e 's/$/\\n"/' <"$file"
    echo '},'
done
echo '{0, 0}};'
