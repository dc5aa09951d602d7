#!/usr/bin/env bash
# Runs the tests that both stores share, and those of several servers and of failures, on MongoDB from $MONGODB_BIN.
# Run it after `mvn verify` and `clients/lint`, which fetch the SDKs.
set -euo pipefail
cd "$(dirname "$0")/.."
. .ci/common.sh

tests() {
    mvn -B -ntp -q verify -DskipChecks -pl cli -am "$@" \
        -Dsurefire.failIfNoSpecifiedTests=false -Dfailsafe.failIfNoSpecifiedTests=false
}

# These start MongoDB themselves.
tests -Dtest=None -Dit.test=ClusterIT,SecuredReplicaSetIT

start_server '^mongodb://' storage-mongodb/cluster "$scratch/cluster"
routers=$(cat "$scratch/out")
TEST_MONGODB=$routers tests '-Dtest=Mongo*,TwoServersTest' -Dtablerock.seeds=6 \
    -Dtablerock.clients=30 -Dit.test=ApplicationsIT,BurstOverloadIT
.ci/default-server.sh --store "${routers}recordings"
clients/run --store "${routers}clients"
benchmark/run cluster --store "$routers" --seconds 0.1
