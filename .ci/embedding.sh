#!/usr/bin/env bash
# Installs the testing jar as docs/testing.md says, and runs a separate project against it on JUnit 5 and 6.
set -euo pipefail
cd "$(dirname "$0")/.."
. .ci/common.sh

# A Maven repository that borrows everything from the usual one, so that Tablerock is not installed there.
repository=$scratch/repository
mkdir -p "$repository/io"
find ~/.m2/repository -mindepth 1 -maxdepth 1 ! -name io -exec ln -s {} "$repository" \;
find ~/.m2/repository/io -mindepth 1 -maxdepth 1 ! -name tablerock -exec ln -s {} "$repository/io" \;
maven() { mvn -B -q "-Dmaven.repo.local=$repository" "$@"; }

maven -pl testing -am -DskipChecks -Dmaven.test.skip install
for junit in 5.8.2 6.1.3; do
    check "it works on JUnit $junit" maven -f testing/example -DfailIfNoTests "-Djunit.version=$junit" clean test
done
