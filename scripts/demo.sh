#!/bin/sh
# Usage: demo.sh BUILD_DIR
#
# Imports the sample install into BUILD_DIR/demo.db, asks it two questions, and writes the
# patch notes of its next version.
set -eu

build=${1:?usage: demo.sh BUILD_DIR}
rtsql=$build/rtsql
database=$build/demo.db
samples=$(dirname "$0")/../tests/samples

# Starting afresh gives the same output every time, whichever rtsql wrote the last one.
rm -f "$database" "$database-journal"
"$rtsql" import "$database" "$samples/ta" --as lawn-war

printf '\nWhich units are too cheap?\n\n'
"$rtsql" query "$database" "
    SELECT name, side, cost, hit_points, round(dps, 1) AS dps,
           round(100 * dps / cost, 1) AS dps_per_100_metal
    FROM units
    WHERE buildable AND cost > 0 AND dps > 0
    ORDER BY dps / cost DESC
    LIMIT 4"

printf '\nWhich edits does the game ignore?\n\n'
"$rtsql" query "$database" "
    SELECT file || ':' || line AS place, message FROM diagnostics WHERE severity <> 'note' ORDER BY file, line"

printf '\nAsk your own: %s query %s "SELECT * FROM weapons"\n' "$rtsql" "$database"

printf '\nWhat does the next version change?\n\n'
"$rtsql" import "$database" "$samples/ta" "$samples/ta-update" --as lawn-war-2 >/dev/null 2>&1
"$rtsql" diff "$database" lawn-war lawn-war-2 --format markdown 2>/dev/null
