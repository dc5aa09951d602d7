#!/usr/bin/env bash
# Unpacks the zip that `mvn package` made, far from the checkout, and uses it as docs/installing.md says.
set -euo pipefail
cd "$(dirname "$0")/.."
. .ci/common.sh

unzip -q archive/target/tablerock-*.zip -d "$scratch/my programs"
cd "$scratch"
home=$(echo "$scratch/my programs"/*)
mkdir links temp
ln -s "../${home#"$scratch/"}/bin/tablerock" links/relative
ln -s relative links/tablerock
export PATH=$scratch/links:$PATH TABLEROCK_JAVA_OPTIONS=-Djava.io.tmpdir=$scratch/temp

for library in librocksdbjni-linux{64,-aarch64}{,-musl}.so librocksdbjni-osx-{x86_64,arm64}.jnilib rocksdbjni-win64.dll; do
    check "it has $library" test -s "$home/lib/native/$library"
done
check "it has a start script with Windows' line ends" grep -q $'^@echo off\r$' "$home/bin/tablerock.cmd"
check "without Java, it says what to install" fails env JAVA_HOME="$scratch" tablerock serve --port 0
check "in those words" grep -q 'install Java 17' failure

(cd "$home" && bin/tablerock warm-up)
start_server '^Connection string' tablerock serve --port 0
check "through links and a path with a space, it serves an SDK" sdk_greets "$(connection_string)"
check "the data is in the caller's folder" test -f tablerock-data/FORMAT
check "the class archive is used from another folder" grep -q classes.jsa "/proc/$server/maps"
kill -KILL "$server"
wait "$server" 2>/dev/null || server=
check "nothing is left in the temp folder" test -z "$(ls -A temp)"
