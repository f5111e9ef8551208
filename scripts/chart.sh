#!/bin/sh
# Usage: chart.sh FILE
#
# Fails unless the file is Chart.js 3 or later, as one script for a browser. With anything else the
# build would succeed, and every report would be blank.
set -eu

file=${1?usage: chart.sh FILE}
smallest_bytes=100000

refuse() {
    echo "Cannot embed Chart.js: $file $1. Set CHART_JS to the path of chart.min.js, version 3." >&2
    exit 1
}

[ -f "$file" ] || refuse "is not a file"
[ -r "$file" ] || refuse "cannot be read"
head -c 1000 <"$file" | grep -Eq 'Chart\.js v([3-9]|[1-9][0-9])\.' || refuse "does not start with its banner"
[ "$(wc -c <"$file")" -ge $smallest_bytes ] || refuse "is too short to be the whole of it"
grep -Eq '\.Chart ?= ?' <"$file" || refuse "is a module, which does not define Chart for a page"
