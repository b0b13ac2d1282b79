#!/usr/bin/env bash
# Runs the tests against real services, which it starts first and stops after.
#
#   test/run.sh                         everything
#   test/run.sh -race ./application/... the arguments go to "go test"
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=test/services.sh
source test/services.sh

start_postgres || missing PostgreSQL "install it (apt install postgresql, brew install postgresql), or start Docker, or put micromamba on the PATH"
start_redis || missing Redis "install it (apt install redis-server, brew install redis), or start Docker, or put micromamba on the PATH"
start_search || missing "a search engine" "start Docker, or put micromamba on the PATH, or set WENJI_TEST_SEARCH"
start_s3 || missing S3 "start Docker, or put SeaweedFS's weed or micromamba on the PATH, or set WENJI_TEST_S3"
find_program WENJI_TEST_NGINX nginx || missing nginx "install it, or put micromamba on the PATH"
find_slapd || missing OpenLDAP "install Debian's package (apt install slapd)"
find_browser || missing Chromium "install it (apt install chromium), or set WENJI_TEST_BROWSER to its path"
find_axe || missing axe-core "install Node.js, or set WENJI_TEST_AXE to the path of axe.min.js"
if [[ -z ${WENJI_TEST_DATA:-} ]]; then
  skipped+=("Skipped the checks on outside data sets: set WENJI_TEST_DATA as CONTRIBUTING.md describes.")
fi

status=0
GOFLAGS="${GOFLAGS:-} -count=1 -timeout=30m" go test "${@:-./...}" || status=$?
for line in ${skipped[@]+"${skipped[@]}"}; do echo "$line"; done
exit "$status"
