#!/usr/bin/env bash
# The tests that mount file systems or preload a library, which need Linux and root. Arguments go to Maven.
set -euo pipefail
cd "$(dirname "$0")/.."

# In a namespace of their own, the mounts and their loop devices go with the last process, however that ends.
exec unshare --mount mvn -B -ntp verify -DskipChecks -pl cli -am -Dtablerock.root=true \
    -Dtest=None -Dit.test=PowerLossIT,FullDiskIT,IoErrorsIT \
    -Dsurefire.failIfNoSpecifiedTests=false -Dfailsafe.failIfNoSpecifiedTests=false "$@"
