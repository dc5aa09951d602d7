#!/usr/bin/env bash
# Starts a server on the default port, for what expects one there: the README's examples, and the recordings of Azure
# if they lie beside the checkout. Run it after `mvn verify` and `clients/lint`, which fetch the SDKs.
# Arguments go to `serve`, in place of a data folder.
set -euo pipefail
cd "$(dirname "$0")/.."
. .ci/common.sh

(($# > 0)) || set -- --data "$scratch/data"
start_server '^Connection string' ./tablerock serve "$@"

prints_greeting() {
    local printed
    printed=$("$@")
    [ "$printed" = "Hello, Ada" ] || { echo "the README's example for $1 printed: $printed" >&2 && exit 1; }
    echo "ok: the README's example for $1"
}

readme_example python >"$scratch/example.py"
prints_greeting /usr/bin/python3 "$scratch/example.py"

readme_example js >"$scratch/example.mjs"
ln -s "$PWD/clients/node_modules" "$scratch/node_modules"
prints_greeting node "$scratch/example.mjs"

mvn -B -q -pl benchmark dependency:build-classpath "-Dmdep.outputFile=$scratch/classpath" >&2
cat >"$scratch/Example.java" <<JAVA
import com.azure.data.tables.*;
import com.azure.data.tables.models.*;
class Example { public static void main(String[] arguments) {
$(readme_example java)
} }
JAVA
prints_greeting java -Dorg.slf4j.simpleLogger.defaultLogLevel=off -cp "$(cat "$scratch/classpath")" "$scratch/Example.java"

if [ -x ../shared/conformance/replay ]; then
    ../shared/conformance/replay --endpoint http://127.0.0.1:10002/devstoreaccount1
fi
