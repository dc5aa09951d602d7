#!/usr/bin/env bash
# Checks ./tablerock in a fresh clone: when it builds, what it prints, and that it spares a running server.
set -euo pipefail
cd "$(dirname "$0")/.."
. .ci/common.sh

# The clone has what a commit of the working files would have.
snapshot() { git --git-dir "$scratch/origin" --work-tree . -c user.name=test -c user.email=test@localhost "$@"; }
git init -q --bare --initial-branch main "$scratch/origin"
snapshot add -A
snapshot commit -q --no-gpg-sign -m Snapshot
copy="$scratch/a checkout"
git clone -q "file://$scratch/origin" "$copy"
ln -s "$copy/tablerock" "$scratch/link"
cd "$scratch"

builds() { find "$copy/.build" -mindepth 1 -maxdepth 1 | wc -l; }
change_sources() { echo "// $1" >>"$copy/cli/src/main/java/io/tablerock/cli/Main.java"; }

start_server '^Connection string' ./link serve --port 0
check "the first run builds, and says so on stderr" grep -q building err
check "stdout starts with the address" grep -q '^Tablerock is listening' <(head -n 1 out)
check "the launcher has become the JVM" test "$(ps -o comm= -p "$server")" = java
check "the data is in the caller's folder" test -f tablerock-data/FORMAT

check "unchanged sources are not built again" test -z "$(./link --version 2>&1 >/dev/null)"

change_sources first
check "changed sources are built" grep -q building <(./link table create kept --connection-string "$(connection_string)" 2>&1 | tac)
check "the running server keeps its build" test "$(builds)" = 2
check "and goes on serving" test "$(./link table list --connection-string "$(connection_string)")" = kept
check "it serves an SDK" sdk_greets "$(connection_string)"

kill "$server"
check "SIGTERM ends it with status 0" wait "$server"
server=
change_sources second
./link --version
check "builds that nothing runs are removed" test "$(builds)" = 1
