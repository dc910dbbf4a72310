step() { printf '\n== %s (%d s in)\n' "$1" "$SECONDS"; }

step "System packages and dependencies"
npm ci --ignore-scripts --include=dev --no-audit --no-fund --loglevel=error &
dependencies=$!
source .ci/packages.sh
wait "$dependencies"

# Here a missing jail or toolchain is a failure, not a skip.
export HILLTOP_JAIL=required TEST_NO_SKIPS=1
