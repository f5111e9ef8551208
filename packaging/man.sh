#!/bin/sh
# Usage: man.sh RTSQL
#
# Prints the manual page. It is made from the command's own help, so that the two cannot disagree.
set -eu

rtsql=${1:?usage: man.sh RTSQL}

cat <<END
.TH RTSQL 1 "" "$("$rtsql" --version)"
.SH NAME
rtsql \\- SQL over what an RTS game engine really loads
.SH SYNOPSIS
.B rtsql
.IR "COMMAND ARGUMENT" ...
.SH DESCRIPTION
$("$rtsql" --help | head -n 1)
It covers Total Annihilation, Tiberian Sun, Red Alert 2 and the Gem RTS games.
.SH COMMANDS
END

for command in $("$rtsql" --help | sed -n 's/^  rtsql \([a-z]*\).*/\1/p'); do
    "$rtsql" "$command" --help | sed -e 's/\\/\\e/g' -e "s/'/\\\\(aq/g" -e 's/-/\\-/g' -e 's/~/\\(ti/g' \
        -e 's/^\./\\\&./' -e 's/^Usage: \(.*\)/.SS "\1"/' -e '/^$/d' -e '/^Options:$/d' -e 's/^Example:$/.PP\nExample:/' \
        -e 's/^  \(\\-[^ ]*\( [^ ]\{1,\}\)\{0,1\}\)  *\(.*\)/.TP\n.B \1\n\3/' -e 's/^  \(rtsql .*\)/.IP\n\1/'
done

cat <<'END'
.SH "EXIT STATUS"
0 when the job was done; 1 when
.B check
found errors or warnings, or
.B "diff \-\-exit\-code"
found changes; 2 when the job could not be done.
.SH "SEE ALSO"
.BR sqlite3 (1).
The full manual is installed in
.IR share/doc/rtsql .
END
