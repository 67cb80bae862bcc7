#!/usr/bin/env bash
# Runs neovim.lua in a headless Neovim, which is set up with the lines that the manual gives.
# Usage: neovim.sh GSGC
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)

if ! command -v nvim >/dev/null; then
  echo "This test needs Neovim." >&2
  exit 77
fi

PATH=$(cd "$(dirname "$1")" && pwd):$PATH
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
awk '/^```/ { inside = ($0 == "```lua"); next } inside' "$here/../../docs/editing.md" >"$folder/init.lua"
mkdir "$folder/my gäme"
cd "$folder/my gäme"
export XDG_CACHE_HOME=$folder XDG_STATE_HOME=$folder XDG_DATA_HOME=$folder XDG_CONFIG_HOME=$folder
GSG_SCRIPT=$here/neovim.lua timeout 300 nvim --headless -n -i NONE -u "$folder/init.lua" \
  -c 'lua dofile(vim.env.GSG_SCRIPT)' -c cquit </dev/null
