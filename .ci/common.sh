# shellcheck shell=bash
# What the scripts that test a built Tablerock share. It makes $scratch, and on exit removes it and stops $server.

scratch=$(mktemp -d)
server=
clean_up() {
    if [ -n "$server" ]; then
        kill "$server" 2>/dev/null || true
        wait "$server" || true
    fi
    rm -rf "$scratch"
}
trap clean_up EXIT

check() {
    local claim=$1
    shift
    "$@" || { echo "not true: $claim" >&2 && exit 1; }
    echo "ok: $claim"
}

fails() { ! "$@" >"$scratch/failure" 2>&1; }

# Runs the rest of the arguments as $server, and waits until a line of its output matches the first.
start_server() {
    local ready=$1
    shift
    : >"$scratch/out"
    "$@" >"$scratch/out" 2>"$scratch/err" &
    server=$!
    until grep -q "$ready" "$scratch/out"; do
        kill -0 "$server" 2>/dev/null || { cat "$scratch/out" "$scratch/err" >&2 && exit 1; }
        sleep 0.2
    done
}

connection_string() { sed -n 's/^Connection string: //p' "$scratch/out" | head -n 1; }

readme=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../README.md
readme_example() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" "$readme" | sed '1d;$d'; }

# Runs the README's Python example against a connection string. It leaves the table "people".
sdk_greets() {
    local program
    program=$(readme_example python)
    [ "$(/usr/bin/python3 -c "${program//UseDevelopmentStorage=true/$1}")" = "Hello, Ada" ]
}
