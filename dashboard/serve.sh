#!/bin/sh
# Usage: serve.sh BUILD_DIR PORT [DATABASE]
#
# Serves a database in Datasette, to this computer only. The default is the cookbook's database.
set -eu

usage="usage: serve.sh BUILD_DIR PORT [DATABASE]"
build=$(cd "${1:?$usage}" && pwd)
port=${2:?$usage}
database=${3:-}
root=$(cd "$(dirname "$0")/.." && pwd)
work=$build/dashboard

# Runs the cookbook's first shell block, which imports the installs that its queries name.
import_samples() (
    cd "$work"
    rm -f cookbook.db cookbook.db-* tests
    ln -s "$root/tests" tests
    awk '/^```$/ && inside { exit } inside; /^```sh$/ { inside = 1 }' "$root/docs/cookbook.md" |
        PATH=$build:$PATH sh -e
)

datasette=$("$root/scripts/tools.sh" datasette)
mkdir -p "$work"
if [ -z "$database" ]; then
    import_samples
    database=$work/cookbook.db
fi
"${PYTHON:-/usr/bin/python3}" "$root/dashboard/metadata.py" "$database" >"$work/metadata.json"

exec "$datasette" serve "$database" --host 127.0.0.1 --port "$port" \
    --metadata "$work/metadata.json" --plugins-dir "$root/dashboard/plugins" \
    --load-extension "$build/librtsql:sqlite3_rtsqlnofs_init" \
    --setting suggest_facets off --setting sql_time_limit_ms 5000 --setting facet_time_limit_ms 1000
