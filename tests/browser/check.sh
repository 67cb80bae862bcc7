#!/usr/bin/env bash
# check.sh GSGC: writes pages with `gsgc view`, and runs page_test.js in each in headless Chromium.
set -euo pipefail
gsgc=$(realpath "$1")
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

flags=(
  --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
  --disable-component-update --disable-sync "--window-size=1280,800"
  "--user-data-dir=$scratch/profile"
)
# Chromium refuses to start as root with its sandbox.
((EUID != 0)) || flags+=(--no-sandbox)

# The test's own strings hold markup, which must not end its element.
test_script=$(sed 's|<\([/!]\)|\\x3c\1|g' tests/browser/page_test.js)

# check_page GRAPH SCENARIO
check_page() {
  "$gsgc" view "$1" --scenario "$2" -o "$scratch/page.html"
  printf '<script type="module">%s</script>' "$test_script" >>"$scratch/page.html"
  chromium "${flags[@]}" --dump-dom "file://$scratch/page.html" >"$scratch/dom" 2>"$scratch/log" ||
    cat "$scratch/log" >&2
  local result
  result=$(grep -o '<body data-result="[^"]*' "$scratch/dom" | cut -d '"' -f 2) || true
  echo "$1: ${result:-the test did not run}"
  [[ $result == passed ]]
}

check_page examples/door/door.yaml examples/door/door.test.yaml
check_page examples/patrol/patrol.yaml examples/patrol/interrupted.test.yaml
check_page tests/language/calls/functions.yaml tests/language/calls/functions.test.yaml
check_page tests/language/data/maps.yaml tests/language/data/maps.test.yaml
check_page tests/cli/hostile_text.yaml tests/cli/hostile_text.test.yaml
