#!/bin/sh
# Usage: deb.sh WORK VERSION OUT
#
# Packs what `make install` put in WORK/root into a Debian package in the folder OUT.
set -eu

version=${2:?usage: deb.sh WORK VERSION OUT}
out=$(cd "$3" && pwd)
architecture=$(dpkg --print-architecture)
cd "$1"

strip root/usr/bin/rtsql root/usr/lib/librtsql.so
gzip -9n root/usr/share/man/man1/rtsql.1
cat root/usr/share/doc/rtsql/LICENSE /usr/share/doc/libjs-chart.js/copyright >root/usr/share/doc/rtsql/copyright

# dpkg-shlibdeps insists on a control file, though it needs nothing from it.
mkdir -p debian root/DEBIAN
echo 'Source: rtsql' >debian/control
depends=$(dpkg-shlibdeps -O root/usr/bin/rtsql root/usr/lib/librtsql.so | sed 's/^shlibs:Depends=//')

# The views need a newer SQLite than its symbols show.
cat >root/DEBIAN/control <<END
Package: rtsql
Version: $version
Architecture: $architecture
Maintainer: The rtsql authors <rtsql@example.org>
Installed-Size: $(du -sk root/usr | cut -f 1)
Depends: $(echo "${depends:?}" | sed 's/libsqlite3-0[^,]*/libsqlite3-0 (>= 3.40.0)/')
Suggests: sqlite3
Section: games
Priority: optional
Description: SQL over what an RTS game engine really loads
 Imports a Total Annihilation, Tiberian Sun, Red Alert 2 or Gem RTS install into
 a SQLite database, then queries, compares, explains, checks and reports on it.
 Includes a loadable SQLite extension for the games' file formats.
END
chmod -R u=rwX,go=rX root
dpkg-deb --root-owner-group --build root "$out/rtsql_${version}_$architecture.deb"
