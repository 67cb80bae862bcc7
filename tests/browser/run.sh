#!/usr/bin/env bash
# run.sh PROGRAM GSGC [ARGUMENT...]: runs a TypeScript program of this folder with the page's packages.
# For example, `run.sh all.ts build/bin/gsgc tabs` runs tabs.test.ts.
set -euo pipefail
GSG_GSGC=$(realpath "$2")
cd "$(dirname "$0")"
GSG_SOURCE_DIR=$(realpath ../..)
NODE_PATH=$GSG_SOURCE_DIR/cli/edit/page/node_modules
if ! GSG_CHROMIUM=$(command -v "${GSG_CHROMIUM:-chromium}") || [[ ! -d $NODE_PATH/playwright-core ]]; then
  echo "This needs Chromium and the page's packages, which ./dev test installs." >&2
  exit 77
fi
export GSG_GSGC GSG_SOURCE_DIR GSG_CHROMIUM NODE_PATH

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"$NODE_PATH/.bin/esbuild" "$1" --bundle --platform=node --external:playwright-core \
  --sourcemap=inline --log-level=warning --outfile="$scratch/program.cjs"
node --enable-source-maps --test-reporter=spec ${GSG_FILTER:+"--test-name-pattern=$GSG_FILTER"} \
  "$scratch/program.cjs" "${@:3}"
