#!/usr/bin/env bash
# run.sh GSGC BUILD_FOLDER SECONDS TARGET...
# Seeds the fuzz targets from the repository's graphs, and runs them all at once. `./dev fuzz` builds
# what this needs.
set -euo pipefail
cd "$(dirname "$0")/../.."
gsgc=$(realpath "$1") build=$(realpath "$2") seconds=$3 targets=("${@:4}")
work=$build/fuzz

# Numbers the programs from 0. Systems, scenarios and the like don't compile, and are passed over.
compile_programs() {
  local graph count=0
  mkdir -p "$work/programs"
  while read -r graph; do
    if "$gsgc" compile "$graph" -o "$work/programs/$count.gsgb" 2>/dev/null; then
      count=$((count + 1))
    fi
  done < <(find tests/{cases,frozen,language,platforms/hive} examples -name '*.yaml' \
    ! -name '*.test.yaml' ! -name scenario.yaml | sort)
  "$gsgc" compile tests/platforms/hive -o "$work/hive/"
}

seed() {
  local seeds=$work/$1/seeds
  rm -rf "$seeds"
  mkdir -p "$seeds" "$work/$1/corpus"
  # The snapshot, save and world targets write their own seeds as they start.
  case $1 in
    bytecode) cp "$work"/programs/* "$seeds" ;;
    source)
      find tests examples -type f -size -16k ! -name '*.test.yaml' ! -name scenario.yaml \
        -regex '.*\.\(yaml\|json\|gltf\|glb\|scxml\|yarn\)' -exec cp --backup=numbered -t "$seeds" {} +
      ;;
  esac
}

fuzz() {
  local status=0 TIMEFORMAT='%U + %S CPU seconds'
  cd "$work"
  { time "$build/bin/fuzz_$1" "$1/corpus" "$1/seeds" -max_total_time="$seconds" -max_len=16384 \
    -timeout=60 -artifact_prefix="$1/" -print_final_stats=1; } &>"$1/log" || status=$?
  if ((status != 0)); then
    tail -n 60 "$1/log"
    echo "$1 failed. Its log and the input are in $work/$1."
    return "$status"
  fi
  echo "$1: $(sed -n 's/^Done //p' "$1/log"), $(tail -n 1 "$1/log")"
}

if [[ ! $work/programs -nt $gsgc ]]; then
  rm -rf "$work/programs"
  compile_programs
fi
runs=()
for target in "${targets[@]}"; do
  seed "$target"
  fuzz "$target" &
  runs+=($!)
done
failed=0
for run in "${runs[@]}"; do
  wait "$run" || failed=1
done
exit "$failed"
