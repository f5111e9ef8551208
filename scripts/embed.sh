#!/bin/sh
# Prints C source that holds the given files of schema/ as strings.
set -eu

echo '#include "store/schema.h"'
echo 'const struct embedded_file schema_files[] = {'
for file in "$@"; do
    echo "{\"${file#schema/}\","
    sed -e 's/[\\"?]/\\&/g' -e 's/^/"/' -e 's/$/\\n"/' "$file"
    echo '},'
done
echo '{0, 0}};'
