#!/usr/bin/env bash
# Checks the format and types of the console's code, lints it, and runs its tests in Chromium against a launched server.
# It needs Node 22 or later.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/../server"

npm ci
npm run lint
npm test
