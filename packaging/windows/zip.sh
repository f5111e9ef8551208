#!/bin/sh
# Usage: zip.sh BUILT LIBRARIES ZIP
#
# Packs the Windows build with the manual, and the licence of all that is linked into it.
set -eu

built=${1:?usage: zip.sh BUILT LIBRARIES ZIP}
name=$(basename "$3" .zip)
folder=$built/$name
rm -rf "$folder" "$3"
mkdir -p "$folder"

cp -R "$built/rtsql.exe" "$built/rtsql.dll" README.md CHANGELOG.md LICENSE docs "$2/licences" "$folder"
cp packaging/windows/NOTICE.txt /usr/share/common-licenses/LGPL-2.1 "$folder/licences"
for pair in zlib:libz-mingw-w64-dev libgcrypt:libgcrypt-mingw-w64-dev libgpg-error:libgpg-error-mingw-w64-dev \
    mingw-w64:mingw-w64-common xxhash:libxxhash-dev chart.js:libjs-chart.js; do
    cp "/usr/share/doc/${pair#*:}/copyright" "$folder/licences/${pair%:*}.txt"
done

(cd "$built" && zip -qrX - "$name") >"$3"
echo "Wrote $3"
