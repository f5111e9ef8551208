# shellcheck shell=bash
# Bash completion for rtsql. Commands, options and formats come from its help, and install names
# from the database on the command line.

_rtsql_installs() {
    [[ -f ${COMP_WORDS[2]} && ${COMP_WORDS[2]} == *.@(db|db3|sqlite|sqlite3) ]] || return 0
    "$1" query "${COMP_WORDS[2]}" 'SELECT install FROM installs' --format csv 2>/dev/null | tail -n +2
}

_rtsql() {
    local rtsql=$1 word=$2 before=$3 command=${COMP_WORDS[1]} choices='' choice
    if ((COMP_CWORD == 1)); then
        choices=$("$rtsql" --help | sed -n 's/^  rtsql \([a-z]*\).*/\1/p')
    elif [[ $word == -* ]]; then
        choices=$("$rtsql" "$command" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p')
    elif [[ $before == --format ]]; then
        choices=$("$rtsql" "$command" --help 2>/dev/null | sed -n 's/^  --format.*: //p' | tr ' ' '\n')
    elif [[ $before == --game ]]; then
        choices=$(printf '%s\n' ta tak ts ra2 yr gem)
    elif [[ $before == --engine ]]; then
        choices=$(printf '%s\n' retail patched opents vinifera ares phobos as2 goh mow2)
    elif [[ $before == --@(install|since|mod) || $command == @(diff|remove|check) && $before != -* ]]; then
        ((COMP_CWORD > 2)) && choices=$(_rtsql_installs "$rtsql")
    fi
    # Not through compgen, which would expand what a name holds.
    COMPREPLY=()
    while IFS= read -r choice; do
        if [[ -n $choice && $choice == "$word"* ]]; then
            COMPREPLY+=("$(printf %q "$choice")")
        fi
    done <<<"$choices"
}

complete -o default -F _rtsql rtsql
