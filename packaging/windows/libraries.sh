#!/bin/sh
# Usage: libraries.sh PREFIX
#
# Cross-builds the two libraries that Debian has no mingw package of, SQLite and libzip, from its
# source packages, and fetches libiconv from conda-forge. The system's apt lists are left alone.
set -eu

mkdir -p "${1:?usage: libraries.sh PREFIX}"
prefix=$(cd "$1" && pwd)
scripts=$(cd "$(dirname "$0")/../../scripts" && pwd)
host=x86_64-w64-mingw32
work=$prefix/work
rm -rf "$work"
mkdir -p "$work/lists/partial" "$work/parts" "$prefix/include" "$prefix/lib" "$prefix/licences"
cd "$work"

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts="$work/parts" \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)" "$@"
}

# Sources come from wherever this system gets its own packages.
# shellcheck disable=SC2016 # apt expands these
system_sources() {
    origin=$(sed -n 's/^NAME="\([A-Za-z]*\).*/\1/p' /etc/os-release)
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Created-By: Packages' "Origin: $origin" | sort -u
}

[ -n "$(system_sources)" ] || { echo "apt has no package lists; run apt-get update first." >&2; exit 1; }
system_sources >sources.list
private_apt update
private_apt source sqlite3 libzip >/dev/null

build_sqlite() {
    cd sqlite3-*/
    ./configure --disable-tcl >/dev/null
    make -s sqlite3.c >/dev/null 2>&1
    $host-gcc -O2 -DSQLITE_ENABLE_MATH_FUNCTIONS -DSQLITE_OMIT_LOAD_EXTENSION -c sqlite3.c
    $host-ar rcs "$prefix/lib/libsqlite3.a" sqlite3.o
    cp sqlite3.h sqlite3ext.h "$prefix/include"
    cp debian/copyright "$prefix/licences/sqlite.txt"
}

build_libzip() {
    cd libzip-*/
    for part in BUILD_SHARED_LIBS BUILD_TOOLS BUILD_REGRESS BUILD_EXAMPLES BUILD_DOC ENABLE_BZIP2 ENABLE_LZMA \
        ENABLE_ZSTD ENABLE_OPENSSL ENABLE_GNUTLS ENABLE_MBEDTLS ENABLE_WINDOWS_CRYPTO; do
        set -- "$@" "-D$part=OFF"
    done
    cmake -B out "$@" -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$host-gcc -DCMAKE_FIND_ROOT_PATH=/usr/$host \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS=-w -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib \
        -DZLIB_INCLUDE_DIR=/usr/$host/include -DZLIB_LIBRARY=/usr/$host/lib/libz.a -Wno-dev >/dev/null 2>&1
    make -s -C out install >/dev/null
    cp LICENSE "$prefix/licences/libzip.txt"
}

build_sqlite &
sqlite=$!
(build_libzip)
wait $sqlite

# This build of libiconv is the one with a static library.
"$scripts/conda.sh" "$work/iconv" m2w64-libiconv win-64
iconv=$work/iconv/Library/mingw-w64
cp "$iconv/include/iconv.h" "$prefix/include"
cp "$iconv/lib/libiconv.a" "$prefix/lib"
cp "$iconv/share/licenses/libiconv/COPYING.LIB" "$prefix/licences/libiconv.txt"

# xxHash is one header, the same for every system.
cp "$(pkg-config --variable=includedir libxxhash)/xxhash.h" "$prefix/include"
rm -rf "$work"
