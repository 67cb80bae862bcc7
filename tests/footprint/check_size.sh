#!/usr/bin/env bash
# check_size.sh LIBRARY: its machine code is at most 80 KB.
set -euo pipefail

size -A "$1" | awk -v limit=81920 '
  $1 == ".text" { code = $2 }
  $1 ~ /^\.(rodata|data)/ { data += $2 }
  END {
    printf "%d bytes of code, of %d allowed, and %d of data\n", code, limit, data
    exit !(code > 0 && code <= limit)
  }'
