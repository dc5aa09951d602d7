#!/usr/bin/env bash
# Checks ./tablerock on a copy of the sources: when it builds, what it prints, and that it spares a running server.
set -euo pipefail

scratch=$(mktemp -d)
server=
trap 'kill "$server" 2>/dev/null || true; rm -rf "$scratch"' EXIT
copy="$scratch/a checkout"
mkdir "$copy"
(cd "$(dirname "$0")/.." && tar -cf - tablerock pom.xml ./*/pom.xml ./*/src/main) | tar -xf - -C "$copy"
ln -s "$copy/tablerock" "$scratch/link"
cd "$scratch"

check() {
    local claim=$1
    shift
    "$@" || { echo "not true: $claim" >&2 && exit 1; }
    echo "ok: $claim"
}
builds() { find "$copy/.build" -mindepth 1 -maxdepth 1 | wc -l; }
change_sources() { echo "// $1" >>"$copy/cli/src/main/java/io/tablerock/cli/Main.java"; }

./link serve --port 0 >out 2>err &
server=$!
until grep -q '^Connection string' out; do
    kill -0 "$server" || { cat err && exit 1; }
    sleep 0.2
done
check "the first run builds, and says so on stderr" grep -q building err
check "stdout starts with the address" grep -q '^Tablerock is listening' <(head -n 1 out)
check "the launcher has become the JVM" test "$(ps -o comm= -p "$server")" = java
check "the data is in the caller's folder" test -f tablerock-data/FORMAT

check "unchanged sources are not built again" test -z "$(./link --version 2>&1 >/dev/null)"

change_sources first
check "changed sources are built" grep -q building <(./link table create kept --connection-string "$(sed -n 's/^Connection string: //p' out)" 2>&1 | tac)
check "the running server keeps its build" test "$(builds)" = 2
check "and goes on serving" test "$(./link table list --connection-string "$(sed -n 's/^Connection string: //p' out)")" = kept

kill "$server"
check "SIGTERM ends it with status 0" wait "$server"
change_sources second
./link --version
check "builds that nothing runs are removed" test "$(builds)" = 1
