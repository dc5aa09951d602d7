#!/usr/bin/env bash
# Runs the tests that both stores share, and those of several servers, on MongoDB from $MONGODB_BIN.
# With `all` it adds the slow ones: failovers, the recordings of Azure, every client and the benchmark.
# Run it after `mvn verify`.
set -euo pipefail
cd "$(dirname "$0")/.."
. .ci/common.sh

tests() {
    mvn -B -ntp -q verify -DskipChecks -pl cli -am "$@" \
        -Dsurefire.failIfNoSpecifiedTests=false -Dfailsafe.failIfNoSpecifiedTests=false
}

# It starts a full cluster of its own.
[ "${1:-}" != all ] || tests -Dtest=None -Dit.test=ClusterIT

start_server '^mongodb://' storage-mongodb/cluster "$scratch/cluster"
routers=$(cat "$scratch/out")
TEST_MONGODB=$routers tests '-Dtest=Mongo*,TwoServersTest' -Dtablerock.seeds=6 -Dit.test=ApplicationsIT
if [ "${1:-}" = all ]; then
    .ci/default-server.sh --store "${routers}recordings"
    clients/run --store "${routers}clients"
    benchmark/run cluster --store "$routers" --seconds 0.3
fi
